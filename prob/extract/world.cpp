#include "prob/extract/world.h"

namespace gradus::prob {
namespace {

constexpr uint64_t largest_heap = 1 << 28;

} // namespace

void World::give_up(Root root, Value condition, const ir::Location& location, const std::string& reason) {
    const Value is_met = builder.both(path.guard.holds, condition);
    record.obstacles.push_back({is_met, location, reason});
    for (size_t claim = 0; claim < record.claims.size(); ++claim) {
        Value& so_far = record.claims[claim].roots[root];
        so_far = builder.either(so_far, builder.both(is_met, builder.negation(path.has_visited[claim])));
    }
}

void World::require(Value condition, const ir::Location& location, const std::string& reason) {
    if (condition == no || condition == undefined)
        throw Unmodelled{reason};
    if (!condition.is_known())
        give_up(Strays, builder.negation(condition), location, reason);
}

Word World::allocate(uint64_t size, Memory::Life life, bool is_zeroed) {
    const uint64_t added = life == Memory::Life::Heap ? size : 0;
    if (added > largest_heap - heap_bytes_)
        throw Unmodelled{"the program allocates too much"};
    heap_bytes_ += added;
    const Word base = addresses.take();
    path.memory.create(base, size, life, is_zeroed);
    return base;
}

void World::free(Word base) {
    const Memory::Object* block = path.memory.object_near(base);
    if (block == nullptr || block->base != base || block->life != Memory::Life::Heap)
        throw Unmodelled{"a 'free' here may be invalid"};
    if (waiting_paths > 0)
        return path.memory.create(base, 0, Memory::Life::Freed, false);
    heap_bytes_ -= block->size;
    path.memory.remove(base);
    addresses.release(base);
}

} // namespace gradus::prob
