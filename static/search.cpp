#include "static/search.h"

#include "static/family.h"
#include "static/prove.h"
#include "static/unfold.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// Levels that all the searches for one clause may unfold. To go on would be induction, without an end.
constexpr unsigned generation_limit = 4;
/// A read inside a predicate's body may need another unfolded, and so on for ever.
constexpr unsigned nesting_limit = 2;
/// Steps that one search takes into families, and into the predicates around them.
constexpr unsigned family_depth = 4;

bool may_unfold(const Chunk& chunk) {
    return instance_in(chunk)->generation < generation_limit;
}

/// Says if the bytes are ambient or constant. Whether those may be used is not a matter of contracts.
void excuse_ambient(Context& context, const Request& request, Failure& failure) {
    const auto* bytes = std::get_if<Bytes>(&request.resource);
    if (bytes == nullptr)
        return;
    for (const ir::Variable* variable : context.variables_under(bytes->start)) {
        const bool is_unsure_constant =
            variable->storage == ir::Storage::Constant && request.need != Need::Write &&
            (request.need == Need::Claim || !variable->is_defined_here) && !variable->is_literal;
        if (variable->storage == ir::Storage::Ambient || is_unsure_constant) {
            failure.cause = Failure::Cause::Unmodelled;
            failure.why = "who holds '" + variable->source_name + "' is known only at run time";
        }
    }
}

Cover undecided_if(bool is_cut_short, Cover failed) {
    if (is_cut_short && failed.failure->cause != Failure::Cause::Undecided) {
        failed.failure->cause = Failure::Cause::Undecided;
        failed.failure->why = "predicates would have to be unfolded too often";
    }
    return failed;
}

class Searcher {
public:
    Searcher(Context& context, Heap& heap, const Request& request)
        : context_(context), heap_(heap), request_(request) {}

    Cover search() {
        Cover found = cover(context_, heap_, request_);
        if (!found.failure || context_.open_unfoldings >= nesting_limit)
            return found;
        if (context_.has_spent_effort())
            return undecided_if(std::ranges::any_of(heap_, instance_in), std::move(found));

        // Each instance is opened by itself, so as to tell which ones the request needs.
        for (size_t index = 0; index < heap_.size(); ++index)
            if (instance_in(heap_[index]) != nullptr && may_unfold(heap_[index]))
                openings_.push_back({index, {heap_[index]}});
        // A read unfolds the instance around another. Nothing reads what an instance without memory has in
        // it.
        const bool is_for_instance =
            std::holds_alternative<Folded>(request_.resource) && !is_timeless(request_.resource);
        for (unsigned level = 0; level <= (is_for_instance ? 0 : search_depth(context_.stakes())); ++level) {
            if (!open_further(level))
                continue;
            if (std::optional<Cover> inside = try_openings(found))
                return std::move(*inside);
        }
        const bool is_cut_short = std::ranges::any_of(
            heap_, [](const Chunk& chunk) { return instance_in(chunk) != nullptr && !may_unfold(chunk); });
        return undecided_if(is_cut_short && !std::holds_alternative<Folded>(request_.resource),
                            std::move(found));
    }

private:
    struct Opening {
        size_t index; ///< Of the instance.
        Heap inside;
        size_t start = 0; ///< Where `inside` stands among the chunks of all the openings.
    };

    /// Level 0 opens what is not recursive, and each later level one step of what is.
    bool open_further(unsigned level) {
        bool has_opened = false;
        for (Opening& opening : openings_) {
            if (level > 0)
                has_opened |= unfold_each(context_, opening.inside, may_unfold);
            has_opened |= unfold_wrappers(context_, opening.inside);
        }
        return has_opened;
    }

    /// The chunks that are not among the openings.
    [[nodiscard]] Heap unopened() const {
        Heap rest;
        for (size_t index = 0; index < heap_.size(); ++index)
            if (std::ranges::find(openings_, index, &Opening::index) == openings_.end())
                rest.push_back(heap_[index]);
        return rest;
    }

    /// If the openings cover the request, it unfolds those that are needed and gives the cover.
    std::optional<Cover> try_openings(Cover& last_failure) {
        Heap all_open = unopened();
        for (Opening& opening : openings_) {
            opening.start = all_open.size();
            all_open.insert(all_open.end(), opening.inside.begin(), opening.inside.end());
        }
        Cover inside = cover(context_, all_open, request_);
        if (inside.failure) {
            last_failure = std::move(inside);
            return std::nullopt;
        }
        std::erase_if(openings_, [&](const Opening& opening) {
            return std::ranges::none_of(inside.pieces, [&](const Piece& piece) {
                return piece.chunk >= opening.start && piece.chunk < opening.start + opening.inside.size();
            });
        });
        heap_ = unopened();
        for (const Opening& opening : openings_)
            for (const Chunk& chunk : opening.inside)
                add(context_, heap_, chunk);
        return cover(context_, heap_, request_);
    }

    Context& context_;
    Heap& heap_;
    const Request& request_;
    std::vector<Opening> openings_;
};

/// Tries again with the elements that the request seems to be about, also of families inside predicates.
void search_families(Context& context, Heap& heap, const Request& request, Cover& found) {
    const auto wraps_a_family = [](const Chunk& chunk) {
        return instance_in(chunk) != nullptr && may_unfold(chunk) &&
               has_family(*instance_in(chunk)->predicate);
    };
    if (context.has_spent_effort() || context.open_unfoldings >= nesting_limit)
        return;
    Heap opened = heap;
    for (unsigned level = 0; level < family_depth; ++level) {
        if (!extract_for(context, opened, request.resource) && !unfold_each(context, opened, wraps_a_family))
            return;
        found = Searcher(context, opened, request).search();
        if (!found.failure) {
            heap = std::move(opened);
            return;
        }
    }
}

} // namespace

void admit_constants(Context& context, Heap& heap, Term address) {
    for (const ir::Variable* variable : context.variables_under(address)) {
        if (variable->storage != ir::Storage::Constant)
            continue;
        const smt::BinderScope closed(context.terms, {});
        const Chunk constant = context.constant_chunk(*variable);
        if (!evident_cover(context, heap, {constant.resource, constant.guard, Need::Read}))
            heap.push_back(constant);
    }
}

Cover search(Context& context, Heap& heap, const Request& request) {
    if (std::optional<Pieces> pieces = evident_cover(context, heap, request))
        return {std::move(*pieces)};
    if (const auto* bytes = std::get_if<Bytes>(&request.resource);
        bytes != nullptr && request.need == Need::Read)
        admit_constants(context, heap, bytes->start);
    const unsigned start = context.tick();
    Cover found = Searcher(context, heap, request).search();
    if (found.failure)
        search_families(context, heap, request, found);
    if (found.failure && found.failure->cause == Failure::Cause::Counterexample &&
        context.stakes() == Stakes::Error && context.open_unfoldings == 0 &&
        !std::holds_alternative<Folded>(request.resource)) {
        // The case that is missed may be one that the separation of the instances rules out.
        if (!prove(context, heap, !found.failure->violation, Stakes::Error))
            found = Searcher(context, heap, request).search();
    }
    // What an imprecise instance reads without owning it may overlap what a clause has taken from this heap.
    if (request.need != Need::Read && drop_assumed_reads(heap, start))
        found = cover(context, heap, request);
    if (found.failure)
        excuse_ambient(context, request, *found.failure);
    return found;
}

} // namespace gradus::verifier
