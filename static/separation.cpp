#include "static/separation.h"

namespace gradus::verifier {
namespace {

constexpr size_t spelled_heap_limit = 32;

/// Where a chunk lies. Two rights overlap just if the first bytes of their blocks do.
struct Footprint {
    Term guard, start, size;

    [[nodiscard]] Bytes bytes() const { return {start, size}; }
    [[nodiscard]] bool may_be_guessed() const { return start->needs_instances || size->needs_instances; }
};

Footprint footprint_of(const Chunk& chunk, Term one) {
    const auto* bytes = std::get_if<Bytes>(&chunk.resource);
    return bytes != nullptr ? Footprint{chunk.guard, bytes->start, bytes->size}
                            : Footprint{chunk.guard, std::get<Right>(chunk.resource).block, one};
}

Term broken_separation(const smt::Model& model, const Footprint& added, std::span<const Footprint> others) {
    const Integer& start = model.value(added.start);
    const Integer end = start + model.value(added.size);
    for (const Footprint& other : others) {
        const Integer& other_start = model.value(other.start);
        if ((end <= other_start || other_start + model.value(other.size) <= start) &&
            !added.may_be_guessed() && !other.may_be_guessed())
            continue;
        const Term apart = !(other.guard && may_overlap(added.bytes(), other.bytes(), *added.start->terms));
        if (!model.meets(apart))
            return apart;
    }
    return {};
}

} // namespace

void assume_apart(Context& context, const Heap& heap, const Chunk& chunk) {
    const Term one = context.terms.number(1);
    const Footprint added = footprint_of(chunk, one);
    std::vector<Footprint> deferred;
    for (const Chunk& other : heap) {
        if (other.resource.index() != chunk.resource.index() || !are_apart(chunk.tenure, other.tenure))
            continue;
        const Footprint held = footprint_of(other, one);
        if (are_plainly_disjoint(added.bytes(), held.bytes()))
            continue;
        if (heap.size() > spelled_heap_limit && held.start != added.start) {
            deferred.push_back(held);
            continue;
        }
        const Term overlap = may_overlap(chunk.resource, other.resource, context.terms);
        context.assume(!(chunk.guard && other.guard && overlap),
                       overlap.is_true() ? Fact::Kind::Assumption : Fact::Kind::Reserve);
    }
    if (const size_t count = deferred.size(); count > 0)
        context.defer(chunk.guard, {count, [added, others = std::move(deferred)](const smt::Model& model) {
                                        return broken_separation(model, added, others);
                                    }});
}

} // namespace gradus::verifier
