#include "instrument/node.h"

#include "instrument/fingerprint.h"
#include "ir/constant.h"
#include "ir/traversal.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

/// The node of one part. That of a `freeable` has no bytes.
std::optional<Node> node_of(const ir::Part& part) {
    if (const auto* freeable = std::get_if<ir::Part::Freeable>(&part.node)) {
        const Integer* count = constant_value(freeable->count);
        const ir::Type* type = freeable->pointer->type->element;
        if (count == nullptr || *count != 1 || type->size == 0)
            return std::nullopt;
        return Node{.whole = ir::make_place(type, ir::Place::Pointee{freeable->pointer}), .parts = {&part}};
    }
    const ir::PlacePtr object = object_named_by(part);
    if (object == nullptr)
        return std::nullopt;
    ir::PlacePtr whole = object;
    uint64_t start = 0;
    while (const auto* member = std::get_if<ir::Place::Member>(&whole->node)) {
        start += member->field->offset;
        whole = member->record;
    }
    return Node{.whole = whole,
                .stretches = {{start, start + object->extent()}},
                .is_loan = is_loan(part),
                .parts = {&part}};
}

void join_neighbours(std::vector<std::pair<uint64_t, uint64_t>>& stretches) {
    std::ranges::sort(stretches);
    std::vector<std::pair<uint64_t, uint64_t>> joined;
    for (const auto& stretch : stretches) {
        if (!joined.empty() && joined.back().second == stretch.first)
            joined.back().second = stretch.second;
        else
            joined.push_back(stretch);
    }
    stretches = std::move(joined);
}

} // namespace

std::optional<Node> node_at(const ir::Part& first, std::span<const ir::Part> following, bool skips,
                            const std::function<bool(const ir::Part&)>& counts) {
    std::optional<Node> node = node_of(first);
    if (!node)
        return std::nullopt;
    const std::string whole = fingerprint(*node->whole);
    const ir::Part* right = node->stretches.empty() ? &first : nullptr;
    for (const ir::Part& later : following) {
        const std::optional<Node> more = counts(later) ? node_of(later) : std::nullopt;
        if (!more || more->is_loan != node->is_loan || fingerprint(*more->whole) != whole) {
            if (!skips)
                break;
        } else if (!more->stretches.empty()) {
            node->stretches.push_back(more->stretches.front());
            node->parts.push_back(&later);
        } else if (right == nullptr) {
            right = &later;
        }
    }
    join_neighbours(node->stretches);
    node->is_block =
        right != nullptr && node->stretches == decltype(node->stretches){{0, node->whole->size()}};
    if (node->is_block)
        node->parts.push_back(right);
    return right != &first || node->is_block ? node : std::nullopt;
}

} // namespace gradus::instrument
