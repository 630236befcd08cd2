// Claiming a `\forall` that owns. Most of its elements are claimed in bulk: every family is opened at one
// binder, or at a fixed distance from it, and the body is claimed from just those elements. Since no element
// of a family serves two indices, what is taken is disjoint. The indices at which something has changed are
// singled out, and claimed from the whole heap.
#include "static/claim.h"

#include "static/contiguous.h"
#include "static/family.h"
#include "static/unfold.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

constexpr size_t singled_out_limit = 16;
constexpr unsigned attempt_limit = 3;

void add_new(std::vector<Term>& indices, std::span<const Term> more) {
    for (const Term index : more)
        if (indices.size() < singled_out_limit && std::ranges::find(indices, index) == indices.end())
            indices.push_back(index);
}

bool has_disjoint_elements(const Chunk& family) {
    return family.tenure.permission == Permission::Own || family.tenure.group != 0;
}

bool is_untouched(const Chunk& now, const Chunk& before) {
    const auto* bytes = std::get_if<Bytes>(&now.resource);
    const auto* instance = std::get_if<Folded>(&now.resource);
    return now.guard == before.guard && is_same_resource(now.resource, before.resource) &&
           (bytes == nullptr || bytes->contents == std::get<Bytes>(before.resource).contents) &&
           (instance == nullptr || instance->snapshot == std::get<Folded>(before.resource).snapshot);
}

bool are_pairwise_apart(const Heap& heap) {
    for (auto chunk = heap.begin(); chunk != heap.end(); ++chunk)
        for (const Chunk& other : std::span(heap.begin(), chunk))
            if (!is_timeless(chunk->resource) && !is_timeless(other.resource) &&
                !are_apart(chunk->tenure, other.tenure))
                return false;
    return true;
}

/// Drops what may be the same memory as a family that has been taken.
void drop_other_views(Context& context, Heap& heap, const Tenure& taken) {
    std::erase_if(heap, [&](const Chunk& chunk) {
        const bool may_overlap = !is_timeless(chunk.resource) && !are_apart(chunk.tenure, taken);
        context.has_lost_track |= may_overlap && chunk.tenure.permission == Permission::Own;
        return may_overlap;
    });
}

} // namespace

struct Claimant::Elements {
    const ClaimedBody& body;
    const ir::Part::Each& each;
    Term low, high, guard;
    Snapshot& snapshot;

    [[nodiscard]] Term has(Term index) const { return guard && low <= index && index < high; }

    /// All the indices, if they are few. Otherwise none.
    [[nodiscard]] std::vector<Term> few_indices() const {
        std::vector<Term> indices;
        if (const std::optional<Integer> count = distance(high, low); count && *count <= singled_out_limit)
            for (Integer step = 0; step < *count; ++step)
                indices.push_back(low + step);
        return indices;
    }
};

/// How one attempt goes about it.
struct Claimant::Plan {
    std::vector<Term> singled_out;
    std::map<size_t, Term> shifts; ///< By a family's place in what remains: its index, less the claimed one.

    bool operator==(const Plan&) const = default;

    [[nodiscard]] Term shift_of(size_t family, smt::Terms& terms) const {
        return shifts.contains(family) ? shifts.at(family) : terms.number(0);
    }

    /// Learns from what was missing at `index` in bulk.
    void align(const Heap& remaining, const Resource& missing, Term index) {
        for (size_t i = 0; i < remaining.size(); ++i) {
            const Family* family = family_in(remaining[i]);
            const Term shift = family != nullptr ? likely_shift(*family, missing, index) : Term();
            if (shift.is_null() || shift == index->terms->number(0) || !shifts.emplace(i, shift).second)
                continue;
            for (const Term hole : family->holes)
                add_new(singled_out, std::array{hole - shift});
        }
    }
};

/// One that goes on with the present claim, for a body at a binder. Its reads must leave no trace in `heap_`.
Claimant Claimant::nested(Heap& heap) const {
    Claimant one(context_, heap, need);
    one.assumes_facts = assumes_facts;
    one.depth_ = depth_ + 1;
    one.idle_depth_ = idle_depth_;
    one.folds_ = depth_ > 0 ? folds_ : 0;
    return one;
}

Outcome Claimant::claim_element(const Elements& elements, Term index, Term guard, Snapshot& snapshot) {
    const ClaimedBody& outer = elements.body;
    Bindings bindings = outer.bindings;
    bindings.emplace_back(elements.each.bound, Value{index});
    Heap old_heap = outer.old_heap != nullptr ? *outer.old_heap : Heap();
    const ClaimedBody body{outer.clause, bindings, &old_heap, snapshot, outer.predicate, outer.borrows};
    for (const ir::Part& part : elements.each.body)
        if (!is_contiguous(elements.each, part) && !guard.is_false())
            if (Outcome failure = claim_part(body, part, guard))
                return failure;
    return std::nullopt;
}

Outcome Claimant::claim_in_bulk(const Elements& elements, const Plan& plan, Term index, Term is_claimed,
                                Snapshot& snapshot) {
    Path& path = context_.state.path;
    const Path before = path;
    path.add(Fact::Kind::Assumption, is_claimed);
    Heap heap = heap_;
    Claimant one = nested(heap);
    one.claims = {{}, {}, claims.readable};
    std::vector<size_t> sources;
    Outcome failure;
    Heap opened;
    {
        const smt::BinderScope scope(index);
        for (size_t i = 0; i < claims.remaining.size(); ++i) {
            if (family_in(claims.remaining[i]) == nullptr || !has_disjoint_elements(claims.remaining[i]))
                continue;
            sources.push_back(i);
            Chunk& element = opened.emplace_back(
                element_of(context_, claims.remaining[i], index + plan.shift_of(i, context_.terms)));
            element.guard = path.simplify(element.guard);
        }
        one.claims.remaining = opened;
        failure = one.claim_element(elements, index, context_.terms.truth(true), snapshot);
    }
    folds_ = one.folds_;
    if (!failure && !are_pairwise_apart(one.claims.taken))
        failure = unmodelled(context_, is_claimed, "two families have been compared only at the same index");
    Heap& left = one.claims.remaining;
    std::vector<size_t> touched;
    for (size_t i = 0; i < opened.size() && !failure; ++i) {
        const auto same =
            std::ranges::find_if(left, [&](const Chunk& chunk) { return is_untouched(chunk, opened[i]); });
        if (same != left.end())
            left.erase(same);
        else
            touched.push_back(sources[i]);
    }
    std::erase_if(left, [&](const Chunk& chunk) {
        return failure || is_timeless(chunk.resource) ||
               context_.find(chunk.guard, Depth::Glance).is_impossible();
    });
    path = before;
    if (failure)
        return failure;

    for (const size_t i : touched) {
        const Term shift = plan.shift_of(i, context_.terms);
        claims.remaining[i] = without_elements(context_, claims.remaining[i], index, shift, is_claimed);
    }
    for (auto [from, to] :
         {std::pair(&left, &claims.remaining), std::pair(&one.claims.taken, &claims.taken)}) {
        for (Chunk& chunk : *from) {
            chunk.guard = is_claimed && chunk.guard;
            to->push_back(family_of(context_, index, std::move(chunk)));
        }
    }
    for (const Chunk& taken : std::span(claims.taken).last(one.claims.taken.size()))
        drop_other_views(context_, claims.remaining, taken.tenure);
    return std::nullopt;
}

/// After a failure, `next` has what may do better.
Outcome Claimant::claim_elements(const Elements& elements, const Plan& plan, Plan& next) {
    const std::span<const Term> singled_out = plan.singled_out;
    ContentsStore& store = context_.contents;
    const Term index = context_.terms.binder({});
    const auto is_other = [&](Term value, std::span<const Term> earlier) {
        Term differs = elements.has(value);
        for (const Term each : earlier)
            differs = differs && !equal(value, each);
        return differs;
    };
    Snapshot* snapshot = nullptr;
    {
        const smt::BinderScope scope(index);
        snapshot = store.snapshot();
    }
    const Term in_bulk = is_other(index, singled_out);
    if (!context_.find(in_bulk, Depth::Glance).is_impossible()) {
        if (Outcome failure = claim_in_bulk(elements, plan, index, in_bulk, *snapshot)) {
            add_new(next.singled_out, likely_values(index, std::array{failure->violation}));
            if (failure->missing)
                next.align(claims.remaining, *failure->missing, index);
            return failure;
        }
    }
    for (size_t i = 0; i < singled_out.size(); ++i) {
        Term guard = is_other(singled_out[i], singled_out.first(i));
        if (context_.find(guard, Depth::Glance).is_impossible())
            continue;
        const Term is_here = equal(index, singled_out[i]) && guard;
        if (context_.find(!guard, Depth::Glance).is_impossible())
            guard = context_.terms.truth(true);
        Snapshot* here = store.snapshot();
        if (Outcome failure = claim_element(elements, singled_out[i], guard, *here))
            return failure;
        const smt::BinderScope scope(index);
        snapshot = store.choice(is_here, here, snapshot);
    }
    elements.snapshot.index = index;
    elements.snapshot.element = snapshot;
    std::erase_if(claims.remaining, [&](const Chunk& chunk) {
        const Family* family = family_in(chunk);
        return family != nullptr &&
               context_.find(chunk.guard && family->element.guard, Depth::Glance).is_impossible();
    });
    return std::nullopt;
}

/// Shows that the body could be claimed at any one index, and takes nothing.
Outcome Claimant::try_any_element(const Elements& elements) {
    const Term index = context_.terms.binder({});
    Path& path = context_.state.path;
    const Path before = path;
    path.add(Fact::Kind::Assumption, elements.has(index));
    Heap heap = heap_;
    Claimant one = nested(heap);
    one.claims = claims;
    const smt::BinderScope scope(index);
    elements.snapshot.index = index;
    elements.snapshot.element = context_.contents.snapshot();
    Outcome failure =
        one.claim_element(elements, index, context_.terms.truth(true), *elements.snapshot.element);
    folds_ = one.folds_;
    path = before;
    return failure;
}

Outcome Claimant::claim_each(const ClaimedBody& body, const ir::Part& part, Term guard) {
    const auto& each = std::get<ir::Part::Each>(part.node);
    Evaluator evaluator(context_, scene_of(body.bindings, body.old_heap), guard);
    const Term low = evaluator.term(each.low);
    const Elements elements{body, each, low, evaluator.term(each.high), guard, *context_.contents.snapshot()};
    body.snapshot.instances[&part] = &elements.snapshot;
    std::vector<std::pair<const ir::Part*, Resource>> ranges;
    for (const ir::Part& inner : each.body)
        if (const std::optional<Bytes> bytes = evaluator.contiguous(each, inner, low, elements.high))
            ranges.emplace_back(&inner, *bytes);
    Outcome failure = evaluator.failure();
    if (!failure && !assumes_facts)
        failure = prove(context_, heap_, evaluator.is_defined(), context_.stakes());
    if (failure || context_.state.path.is_evident(guard, elements.high <= low))
        return failure;

    const Claims before = claims;
    for (auto range = ranges.begin(); range != ranges.end() && !failure; ++range) {
        Demand demand{.resource = range->second,
                      .is_loan = std::get<ir::Part::Access>(range->first->node).is_loan};
        failure = meet(body, *range->first, demand, guard);
    }
    if (!failure && ranges.size() < each.body.size()) {
        Plan plan{elements.few_indices()};
        if (!body.borrows || owns_anything(each.body))
            failure = claim_range(elements);
        else
            failure = plan.singled_out.empty() ? try_any_element(elements)
                                               : claim_elements(elements, Plan(plan), plan);
    }
    if (failure)
        claims = before;
    return failure;
}

Outcome Claimant::claim_range(const Elements& elements) {
    // A family may be inside a predicate, which no request for one element would unfold here.
    unfold_around_families(context_, claims.remaining);
    Plan plan;
    for (const Chunk& chunk : claims.remaining)
        if (const Family* family = family_in(chunk))
            add_new(plan.singled_out, family->holes);
    const Claims before = claims;
    const Path path = context_.state.path;
    const Heap heap = heap_;
    for (unsigned attempt = 0; attempt < attempt_limit; ++attempt) {
        Plan next = plan;
        if (!claim_elements(elements, plan, next))
            return std::nullopt;
        claims = before;
        // A failed evaluation is assumed to have passed, which the next attempt must not see.
        context_.state.path = path;
        heap_ = heap;
        add_new(next.singled_out, std::array{elements.high + -1, elements.low});
        add_new(next.singled_out, elements.few_indices());
        if (next == plan)
            break;
        plan = std::move(next);
    }
    // Only an element that is missing by itself is a counterexample.
    if (Outcome failure = try_any_element(elements))
        return failure;
    Failure undecided = failure_from(context_, elements.guard, {});
    undecided.why = "its elements are not shown to be disjoint";
    return undecided;
}

} // namespace gradus::verifier
