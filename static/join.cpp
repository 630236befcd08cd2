// The state after two paths meet.
#include "static/join.h"

#include "static/heap.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

std::optional<Chunk> either(Context& context, const Fork& fork, const Chunk& a, const Chunk& b) {
    if (!is_same_resource(a.resource, b.resource) || a.tenure.is_exclusive != b.tenure.is_exclusive)
        return std::nullopt;
    const std::optional<Tenure> tenure = common_tenure(a.tenure, b.tenure);
    if (!tenure)
        return std::nullopt;
    Chunk chunk{a.resource, select(fork.condition, a.guard, b.guard), *tenure};
    if (auto* bytes = std::get_if<Bytes>(&chunk.resource))
        bytes->contents =
            context.contents.choice(fork, bytes->contents, std::get<Bytes>(b.resource).contents);
    if (auto* folded = std::get_if<Folded>(&chunk.resource))
        folded->snapshot =
            context.contents.choice(fork.condition, folded->snapshot, std::get<Folded>(b.resource).snapshot);
    return chunk;
}

/// The bytes of `part`, as they are held on both paths, if they plainly lie within `whole` on the other.
std::optional<Chunk> shared_part(Context& context, const Chunk& part, const Chunk& whole) {
    const auto* inner = std::get_if<Bytes>(&part.resource);
    const auto* outer = std::get_if<Bytes>(&whole.resource);
    if (inner == nullptr || outer == nullptr || !part.guard.is_true() || !whole.guard.is_true() ||
        !inner->size.constant() || part.tenure.borrower != whole.tenure.borrower)
        return std::nullopt;
    const std::optional<Integer> offset = distance(inner->start, outer->start);
    if (!offset || *offset < 0 || !outer->size->bounds.at_least(*offset + *inner->size.constant()))
        return std::nullopt;
    const bool is_owned =
        part.tenure.permission == Permission::Own && whole.tenure.permission == Permission::Own;
    Tenure tenure = context.checked_tenure(is_owned ? Permission::Own : Permission::Read);
    tenure.borrower = part.tenure.borrower;
    return Chunk{Bytes{inner->start, inner->size, context.contents.unknown(approximate)}, part.guard, tenure};
}

/// Adds a chunk that is held only where `condition` is true. Without the solver such a guard is of no use.
void add_one_sided(Context& context, Heap& joined, const Chunk& chunk, Term condition,
                   const Heap& other_side) {
    if (context.prover.uses_solver) {
        joined.push_back({chunk.resource, condition && chunk.guard, chunk.tenure});
        return;
    }
    context.has_lost_track = true;
    for (const Chunk& other : other_side) {
        std::optional<Chunk> shared = shared_part(context, chunk, other);
        if (!shared)
            continue;
        if (std::ranges::none_of(joined, [&](const Chunk& known) {
                return is_same_resource(known.resource, shared->resource) &&
                       known.tenure.permission == shared->tenure.permission;
            }))
            joined.push_back(std::move(*shared));
    }
}

/// The heap that is `if_true` on the first path of the fork, and `if_false` on the second.
Heap join_heaps(Context& context, const Fork& fork, const Heap& if_true, const Heap& if_false) {
    Heap joined;
    joined.reserve(if_true.size());
    std::vector<bool> is_paired(if_false.size());
    size_t first_unpaired = 0;
    for (const Chunk& chunk : if_true) {
        std::optional<Chunk> both;
        for (size_t i = first_unpaired; i < if_false.size() && !both; ++i) {
            if (!is_paired[i]) {
                both = either(context, fork, chunk, if_false[i]);
                is_paired[i] = both.has_value();
            }
        }
        while (first_unpaired < if_false.size() && is_paired[first_unpaired])
            ++first_unpaired;
        if (both)
            joined.push_back(std::move(*both));
        else
            add_one_sided(context, joined, chunk, fork.condition, if_false);
    }
    for (size_t i = first_unpaired; i < if_false.size(); ++i)
        if (!is_paired[i])
            add_one_sided(context, joined, if_false[i], !fork.condition, if_true);
    drop_oldest_checked(joined);
    return joined;
}

} // namespace

void join(Context& context, State& state, const State& other) {
    const Path before = state.path;
    const Term mine = state.path.join(other.path, context.terms);
    const Fork& fork = context.contents.keep({mine, before, other.path});
    state.variables.intersect(other.variables, [&](const Value& a, const Value& b) -> Value {
        if (a.term.is_null())
            return {.contents = context.contents.choice(fork, a.contents, b.contents)};
        const Term either = select(mine, a.term, b.term);
        if (a.term != b.term)
            state.path.bound(either, hull(before.bounds(a.term), other.path.bounds(b.term)));
        return {either};
    });
    state.heap = join_heaps(context, fork, state.heap, other.heap);
    state.is_imprecise = select(mine, state.is_imprecise, other.is_imprecise);
    state.is_doomed = select(mine, state.is_doomed, other.is_doomed);

    const auto [my_rest, their_rest] = std::ranges::mismatch(state.departures, other.departures);
    for (Departure& departure : std::span(my_rest, state.departures.end()))
        departure.is_final = false;
    for (const Departure& departure : std::span(their_rest, other.departures.end()))
        if (std::ranges::find(state.departures, departure.location, &Departure::location) ==
            state.departures.end())
            state.departures.emplace_back(departure).is_final = false;
}

} // namespace gradus::verifier
