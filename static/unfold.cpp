#include "static/unfold.h"

#include "static/family.h"
#include "static/produce.h"

#include <algorithm>

namespace gradus::verifier {

unsigned search_depth(Stakes stakes) {
    return stakes == Stakes::Error ? 2 : 1;
}

bool unfold_each(Context& context, Heap& heap, const std::function<bool(const Chunk&)>& is_picked) {
    const auto picked = std::stable_partition(heap.begin(), heap.end(), [&](const Chunk& chunk) {
        return instance_in(chunk) == nullptr || !is_picked(chunk);
    });
    const Heap instances(picked, heap.end());
    heap.erase(picked, heap.end());
    for (const Chunk& instance : instances)
        produce_body(context, heap, instance);
    return !instances.empty();
}

bool unfold_wrappers(Context& context, Heap& heap) {
    bool has_unfolded = false;
    while (unfold_each(context, heap,
                       [](const Chunk& chunk) { return !instance_in(chunk)->predicate->is_recursive; }))
        has_unfolded = true;
    return has_unfolded;
}

void unfold_around_families(Context& context, Heap& heap) {
    const unsigned start = context.tick();
    while (unfold_each(context, heap, [](const Chunk& chunk) {
        return !instance_in(chunk)->predicate->is_recursive && has_family(*instance_in(chunk)->predicate);
    }))
        ;
    drop_assumed_reads(heap, start);
}

Heap unfolded(Context& context, Heap heap, unsigned levels) {
    unfold_wrappers(context, heap);
    for (; levels > 0 && unfold_each(context, heap, [](const Chunk&) { return true; }); --levels)
        unfold_wrappers(context, heap);
    return heap;
}

void reset_generations(Heap& heap) {
    for (Chunk& chunk : heap)
        if (auto* instance = std::get_if<Folded>(&chunk.resource))
            instance->generation = 0;
}

} // namespace gradus::verifier
