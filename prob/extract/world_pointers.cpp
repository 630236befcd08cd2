// Loads and stores at addresses that depend on draws.
#include "prob/extract/world.h"

#include <algorithm>

namespace gradus::prob {
namespace {

constexpr size_t most_targets = 1 << 13;
constexpr uint64_t most_targets_kept = 1 << 22;

[[noreturn]] void refuse_pointer() {
    throw Unmodelled{"a random pointer here may point to too many places"};
}

} // namespace

const World::Targets& World::targets_of(NodeId pointer) {
    if (const auto known = targets_.find(pointer); known != targets_.end())
        return known->second;
    const Node& node = builder.nodes()[pointer];
    Targets targets;
    if (node.op == Op::Constant) {
        targets.addresses = {node.detail};
    } else if (node.op == Op::Select) {
        const Targets& a = targets_of(node.operands[1]);
        const Targets& b = targets_of(node.operands[2]);
        std::ranges::set_union(a.addresses, b.addresses, std::back_inserter(targets.addresses));
        targets.is_complete = a.is_complete && b.is_complete;
    } else if (node.op == Op::Offset) {
        targets = offset_targets(node);
    } else {
        targets.is_complete = false;
    }
    targets_kept_ += targets.addresses.size() + 16;
    if (targets.addresses.size() > most_targets || targets_kept_ > most_targets_kept)
        refuse_pointer();
    return targets_[pointer] = std::move(targets);
}

/// Only those in the object of the pointer that it starts from, or just past its end.
World::Targets World::offset_targets(const Node& offset) {
    const Targets& starts = targets_of(offset.operands[0]);
    const Range index = builder.nodes()[offset.operands[1]].range;
    const int64_t stride = as_signed(builder.nodes()[offset.operands[2]].detail);
    Targets targets{.is_complete = starts.is_complete};
    for (const Word start : starts.addresses) {
        const Memory::Object* object = path.memory.object_near(start);
        if (object == nullptr || stride == 0) {
            targets.is_complete = false;
            continue;
        }
        const auto steps_to = [&](Word address) {
            return static_cast<double>(as_signed(address - start)) / static_cast<double>(stride);
        };
        const auto [first, last] =
            std::minmax({steps_to(object->base), steps_to(object->base + object->size)});
        const double low = std::max(index.low, std::ceil(first));
        const double high = std::min(index.high, std::floor(last));
        targets.is_complete &= low == index.low && high == index.high;
        if (high - low + static_cast<double>(targets.addresses.size()) > 8 * most_targets)
            refuse_pointer();
        if (low <= high)
            for (auto i = static_cast<int64_t>(low); i <= static_cast<int64_t>(high); ++i)
                targets.addresses.push_back(start + i * stride);
    }
    std::ranges::sort(targets.addresses);
    const auto repeats = std::ranges::unique(targets.addresses);
    targets.addresses.erase(repeats.begin(), repeats.end());
    return targets;
}

std::vector<std::pair<Word, Value>> World::resolve(Value address, Kind kind, const ir::Location& location) {
    const Targets& targets = targets_of(address.node);
    std::vector<std::pair<Word, Value>> valid;
    for (const Word target : targets.addresses)
        if (path.memory.has(target, size_of(kind)))
            valid.emplace_back(target, builder.apply(Op::Equal, Kind::U64, address, {target}));
    if (!targets.is_complete || valid.size() < targets.addresses.size() || valid.empty()) {
        Value is_valid = no;
        for (const auto& [target, is_there] : valid)
            is_valid = builder.either(is_valid, is_there);
        require(is_valid, location, "an access here may be invalid");
    }
    return valid;
}

Value World::load(Value address, Kind kind, const ir::Location& location) {
    std::optional<Value> result;
    for (const auto& [target, is_there] : resolve(address, kind, location)) {
        const Value value = path.memory.load(target, kind, builder);
        result = result ? builder.select(kind, is_there, value, *result) : value;
    }
    return *result;
}

void World::store(Value address, Kind kind, Value value, const ir::Location& location) {
    for (const auto& [target, is_there] : resolve(address, kind, location))
        path.memory.store(target, kind,
                          builder.select(kind, is_there, value, path.memory.load(target, kind, builder)));
}

} // namespace gradus::prob
