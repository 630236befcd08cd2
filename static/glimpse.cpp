#include "static/glimpse.h"

#include "static/cover.h"

#include <algorithm>
#include <ranges>

namespace gradus::verifier {
namespace {

/// A glimpse looks into no more chunks than this.
constexpr size_t glimpsed_chunk_limit = 6;

bool share_a_summand(Term a, Term b) {
    return std::ranges::find_first_of(summands_in(a), summands_in(b)) != summands_in(a).end();
}

/// Whether a chunk under another name is shown to start where one of those ends, if there are any.
bool may_continue(Context& context, std::span<const Chunk* const> near, const Chunk& chunk) {
    const Term start = std::get<Bytes>(chunk.resource).start;
    Term is_adjacent = context.terms.truth(near.empty());
    for (const Chunk* each : near)
        is_adjacent = is_adjacent || equal(start, std::get<Bytes>(each->resource).start +
                                                      std::get<Bytes>(each->resource).size);
    return context.find(chunk.guard && !is_adjacent, Depth::Glance).is_impossible();
}

} // namespace

Resource with_contents(Context& context, const Heap& heap, Resource resource, Term guard) {
    const std::optional<Pieces> pieces = evident_cover(context, heap, {resource, guard, Need::Read});
    if (auto* bytes = std::get_if<Bytes>(&resource); bytes != nullptr && bytes->contents == nullptr)
        bytes->contents = contents_of(context, heap, pieces.value_or(Pieces()));
    else if (auto* folded = std::get_if<Folded>(&resource))
        folded->snapshot = snapshot_of(context, heap, pieces.value_or(Pieces()));
    return resource;
}

Contents glimpse(Context& context, const Heap& heap, Term start, Contents elsewhere) {
    std::vector<const Chunk*> near;
    for (const bool wants_related : {true, false}) {
        const size_t related = near.size();
        for (const Chunk& chunk : heap)
            if (const auto* bytes = std::get_if<Bytes>(&chunk.resource);
                bytes != nullptr && near.size() < glimpsed_chunk_limit &&
                share_a_summand(start, bytes->start) == wants_related &&
                (wants_related || (context.prover.uses_solver &&
                                   may_continue(context, std::span(near).first(related), chunk))))
                near.push_back(&chunk);
    }
    ContentsStore& store = context.contents;
    Contents result = elsewhere;
    // The older chunks go on top: the newer may be known only from checks, with contents that say nothing.
    for (const Chunk* chunk : near | std::views::reverse) {
        const auto& bytes = std::get<Bytes>(chunk->resource);
        result = store.choice(chunk->guard,
                              store.overlay(result, bytes.start - start, bytes.size, bytes.contents), result);
    }
    return result;
}

} // namespace gradus::verifier
