// Models guide the search: each one in which the chunks chosen so far miss the request points to another
// chunk, or is the counterexample.
#include "static/cover.h"

#include "ir/overloaded.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// How often a request for bytes is cut in two at the end of a chunk that only a model points to.
constexpr unsigned guessed_cut_limit = 3;

bool is_candidate(const Chunk& chunk, const Request& request) {
    if (chunk.resource.index() != request.resource.index())
        return false;
    const auto* folded = std::get_if<Folded>(&chunk.resource);
    if (folded != nullptr && folded->predicate != std::get<Folded>(request.resource).predicate)
        return false;
    return request.need != Need::Write || chunk.tenure.is_writable() || is_timeless(chunk.resource);
}

/// Where a candidate, if it is held, is or contains what is requested.
Term fits(Context& context, const Resource& held, const Resource& wanted) {
    return match(
        wanted,
        [&](const Bytes& bytes) {
            const Term offset = bytes.start - std::get<Bytes>(held).start;
            const Term room = std::get<Bytes>(held).size - bytes.size;
            return room == context.terms.number(0) ? equal(offset, 0)
                                                   : context.terms.number(0) <= offset && offset <= room;
        },
        [&](const Right& right) {
            const Term same_block = equal(right.block, std::get<Right>(held).block);
            return right.size.is_null() ? same_block
                                        : same_block && equal(right.size, std::get<Right>(held).size);
        },
        [&](const Folded& folded) {
            return all_equal(context.terms, folded.arguments, std::get<Folded>(held).arguments);
        });
}

/// Whether the two start from the same term. It is a cheap guess at whether one fits the other.
bool is_related(const Resource& held, const Resource& wanted) {
    return match(
        wanted,
        [&](const Bytes& bytes) { return distance(bytes.start, std::get<Bytes>(held).start).has_value(); },
        [&](const Right& right) { return right.block == std::get<Right>(held).block; },
        [&](const Folded& folded) {
            return folded.arguments.empty() || folded.arguments[0] == std::get<Folded>(held).arguments[0];
        });
}

/// Whether the first byte that is wanted lies outside what is held. It builds no term.
bool is_plainly_elsewhere(const Resource& held, const Resource& wanted) {
    const auto* bytes = std::get_if<Bytes>(&held);
    const auto offset =
        bytes != nullptr ? distance(std::get<Bytes>(wanted).start, bytes->start) : std::nullopt;
    return offset && (*offset < 0 || bytes->size->bounds.at_most(*offset));
}

bool runs_with_a_binder(Term offset) {
    const auto is_binder = [](Term term) { return term->op == smt::Op::Symbol && term->variables != 0; };
    return is_binder(offset) ||
           (offset->op == smt::Op::Sum && std::ranges::any_of(offset->operands, is_binder));
}

Piece piece_of(Context& context, const Heap& heap, size_t index, const Request& request, Term when) {
    const Term zero = context.terms.number(0);
    const auto* bytes = std::get_if<Bytes>(&request.resource);
    if (bytes == nullptr)
        return {index, when, zero, zero, zero};
    Term offset = bytes->start - std::get<Bytes>(heap[index].resource).start;
    if (!offset.constant())
        if (const Interval known = context.state.path.bounds(offset); known.is_point())
            offset = context.terms.number(*known.low);
    return {index, when, offset, zero, bytes->size};
}

class Coverer {
public:
    Coverer(Context& context, const Heap& heap) : context_(context), heap_(heap) {}

    Cover cover(const Request& request) {
        if (std::optional<Pieces> pieces = evident_cover(context_, heap_, request))
            return {std::move(*pieces)};
        if (const Term cut = evident_cut(request); !cut.is_null())
            return cover_halves(request, cut);
        if (!context_.prover.uses_solver)
            return failed(request, request.where_needed(), {});
        for (const Depth depth : {Depth::Glance, Depth::Full}) {
            Cover whole = cover_whole(request, depth);
            const ModelPtr model = whole.failure ? last_miss_.model : nullptr;
            if (const Term cut = model ? guessed_cut(request, *model) : Term(); !cut.is_null())
                return ++guessed_cuts_ <= guessed_cut_limit ? cover_halves(request, cut)
                                                            : cover_bytewise(request);
            if (!whole.failure || !last_miss_.was_glance)
                return whole;
        }
        return failed(request, request.where_needed(), {});
    }

private:
    struct Candidate {
        size_t index;
        Term covers;
    };
    using Candidates = std::vector<Candidate>;

    /// Where to cut a request for bytes, of which a chunk evidently has a part but not all.
    Term evident_cut(const Request& request) {
        const auto* wanted = std::get_if<Bytes>(&request.resource);
        if (wanted == nullptr || !wanted->size.constant())
            return {};
        for (const Chunk& chunk : heap_) {
            if (!is_candidate(chunk, request))
                continue;
            const auto& held = std::get<Bytes>(chunk.resource);
            const std::optional<Integer> start = distance(held.start, wanted->start);
            if (!start || !held.size.constant())
                continue;
            for (const Integer& edge : {*start, Integer(*start + *held.size.constant())})
                if (edge > 0 && edge < *wanted->size.constant())
                    return context_.terms.number(edge);
        }
        return {};
    }

    /// Likewise for a chunk that has the first byte in this model.
    Term guessed_cut(const Request& request, const smt::Model& model) {
        const auto* wanted = std::get_if<Bytes>(&request.resource);
        if (wanted == nullptr)
            return {};
        const Term zero = context_.terms.number(0);
        for (const Chunk& chunk : heap_) {
            if (!is_candidate(chunk, request) || !model.holds(chunk.guard))
                continue;
            const auto& held = std::get<Bytes>(chunk.resource);
            const Term end = held.start + held.size - wanted->start;
            const Term is_inside = zero < end && end < wanted->size;
            if (!model.holds(is_inside && held.start <= wanted->start))
                continue;
            if (const Term fixed = only_value(end, request.guard && chunk.guard, model); !fixed.is_null())
                return wanted->size.constant() ? fixed : clamped(fixed, request);
            return clamped(end, request);
        }
        return {};
    }

    /// The constant that the term has in the model, if it can have no other value where `when` holds.
    Term only_value(Term term, Term when, const smt::Model& model) {
        const Term guess = context_.terms.number(model.value(term));
        return context_.find(when && !equal(term, guess), Depth::Glance).is_impossible() ? guess : Term();
    }

    /// The offset, or the nearer end of the request if it lies outside.
    Term clamped(Term offset, const Request& request) {
        const Term zero = context_.terms.number(0);
        const Term size = std::get<Bytes>(request.resource).size;
        const Term is_inside = zero <= offset && offset <= size;
        if (context_.find(request.where_needed() && !is_inside, Depth::Glance).is_impossible())
            return offset;
        return select(is_inside, offset, select(offset <= zero, zero, size));
    }

    Cover cover_halves(const Request& request, Term cut) {
        const auto& bytes = std::get<Bytes>(request.resource);
        const Term guard = request.where_needed();
        Cover low = cover({Bytes{bytes.start, cut}, guard, request.need});
        if (low.failure)
            return low;
        Cover high = cover({Bytes{bytes.start + cut, bytes.size - cut}, guard, request.need});
        for (Piece& piece : high.pieces)
            piece.position = piece.position + cut;
        high.pieces.insert(high.pieces.begin(), low.pieces.begin(), low.pieces.end());
        return high;
    }

    /// Shows that any one byte of the request is held, and takes what it has in common with each of those
    /// chunks.
    Cover cover_bytewise(const Request& request) {
        const auto& wanted = std::get<Bytes>(request.resource);
        const Term zero = context_.terms.number(0);
        const Term any = context_.terms.symbol({0, {}});
        Cover found = cover_whole({Bytes{wanted.start + any, context_.terms.number(1)},
                                   request.guard && any < wanted.size, request.need},
                                  Depth::Full);
        if (found.failure)
            return found;
        for (Piece& piece : found.pieces) {
            const Chunk& chunk = heap_[piece.chunk];
            const auto overlaps = [&](const Piece& other) {
                return &other != &piece && !are_apart(chunk.tenure, heap_[other.chunk].tenure);
            };
            if (request.need != Need::Read && std::ranges::any_of(found.pieces, overlaps))
                return failed(request, request.guard, {});
            const auto& held = std::get<Bytes>(chunk.resource);
            const Term start = held.start - wanted.start;
            const Term end = start + held.size;
            piece.position = select(zero <= start, start, zero);
            piece.size = select(end <= wanted.size, end, wanted.size) - piece.position;
            piece.offset = piece.position - start;
            piece.when = request.guard && chunk.guard && zero < piece.size;
        }
        return found;
    }

    Term missed_by(const Candidates& chosen, Term needed) {
        std::vector<Term> misses = {needed};
        for (const Candidate& candidate : chosen)
            misses.push_back(!candidate.covers);
        return context_.terms.all_of(misses);
    }

    Cover cover_whole(const Request& request, Depth depth) {
        const Term needed = request.where_needed();
        Candidates chosen;
        Candidates all;
        for (size_t index = 0; index < heap_.size(); ++index) {
            const Chunk& chunk = heap_[index];
            if (!is_candidate(chunk, request))
                continue;
            const Term covers = chunk.guard && fits(context_, chunk.resource, request.resource);
            if (covers.is_false())
                continue;
            all.push_back({index, covers});
            if (is_related(chunk.resource, request.resource))
                chosen.push_back(all.back());
        }
        // A model may point to a chunk that only a fact of separation rules out, so the likely one goes
        // first.
        const auto array = std::ranges::find_if(all, [&](const Candidate& each) {
            return may_index(heap_[each.index].resource, request.resource);
        });
        if (chosen.empty() && array != all.end())
            chosen.push_back(*array);

        for (bool is_first = true;; is_first = false) {
            const Finding miss = context_.find(missed_by(chosen, needed), depth);
            if (miss.is_impossible())
                return {pieces_of(without_spares(std::move(chosen), needed), request)};
            const auto next = !miss.model ? all.end() : std::ranges::find_if(all, [&](const Candidate& each) {
                return miss.model->holds(each.covers);
            });
            if (next == all.end())
                return failed(request, missed_by(all, needed), miss);
            // A model may point to a chunk by chance. This keeps a hopeless search from visiting them all.
            if (is_first && all.size() > chosen.size() + 2)
                if (const Finding hope = context_.find(missed_by(all, needed), depth); !hope.is_impossible())
                    return failed(request, missed_by(all, needed), hope);
            chosen.push_back(*next);
        }
    }

    Cover failed(const Request& request, Term violation, const Finding& finding) {
        last_miss_ = finding;
        Failure failure = failure_from(context_, violation, finding);
        const auto* bytes = std::get_if<Bytes>(&request.resource);
        if (failure.cause == Failure::Cause::Counterexample && bytes != nullptr &&
            (bytes->start + bytes->size)->traits.is_approximate)
            failure.cause = Failure::Cause::Unmodelled;
        failure.missing = request.resource;
        failure.need = request.need;
        return {{}, std::move(failure)};
    }

    Candidates without_spares(Candidates chosen, Term needed) {
        for (size_t i = 0; i < chosen.size() && chosen.size() > 1;) {
            Candidates others = chosen;
            others.erase(others.begin() + static_cast<long>(i));
            if (context_.find(missed_by(others, needed), Depth::Glance).is_impossible())
                chosen = std::move(others);
            else
                ++i;
        }
        return chosen;
    }

    Pieces pieces_of(const Candidates& chosen, const Request& request) {
        Pieces pieces;
        Term open = context_.state.path.simplify(request.where_needed());
        for (const Candidate& candidate : chosen) {
            const bool is_last = &candidate == &chosen.back();
            pieces.push_back(piece_of(context_, heap_, candidate.index, request,
                                      is_last ? open : open && candidate.covers));
            pin_offset(pieces.back());
            open = open && !candidate.covers;
        }
        if (chosen.size() == 1 && request.guard.is_true())
            context_.state.path.note(implies(pieces[0].when, chosen[0].covers));
        return pieces;
    }

    /// An offset that can have only one value becomes that constant, so that equal pointers that are
    /// spelled differently read and write the same terms.
    void pin_offset(Piece& piece) {
        if (piece.offset.constant() || runs_with_a_binder(piece.offset))
            return;
        const Finding example = context_.find(piece.when, Depth::Glance);
        if (const Term fixed = example.model ? only_value(piece.offset, piece.when, *example.model) : Term();
            !fixed.is_null())
            piece.offset = fixed;
    }

    Context& context_;
    const Heap& heap_;
    unsigned guessed_cuts_ = 0;
    Finding last_miss_;
};

} // namespace

std::optional<Pieces> evident_cover(Context& context, const Heap& heap, const Request& request) {
    const Path& path = context.state.path;
    const Term needed = request.where_needed();
    context.spend(1 + heap.size());
    if (path.is_evident(!needed))
        return Pieces();
    for (size_t index = 0; index < heap.size(); ++index) {
        const Chunk& chunk = heap[index];
        if (is_candidate(chunk, request) && !is_plainly_elsewhere(chunk.resource, request.resource) &&
            (is_related(chunk.resource, request.resource) || may_index(chunk.resource, request.resource)) &&
            path.is_evident(needed, chunk.guard && fits(context, chunk.resource, request.resource)))
            return Pieces{piece_of(context, heap, index, request, path.simplify(needed))};
    }
    return std::nullopt;
}

Cover cover(Context& context, const Heap& heap, const Request& request) {
    return Coverer(context, heap).cover(request);
}

Pieces partial_cover(Context& context, const Heap& heap, const Request& request) {
    Pieces pieces;
    Term open = request.guard;
    for (size_t index = 0; index < heap.size(); ++index) {
        const Chunk& chunk = heap[index];
        if (!is_candidate(chunk, request) || chunk.guard.is_true())
            continue;
        const Term held = open && chunk.guard;
        if (context.find(held && !fits(context, chunk.resource, request.resource), Depth::Glance)
                .is_impossible() &&
            !context.find(held, Depth::Glance).is_impossible()) {
            pieces.push_back(piece_of(context, heap, index, request, held));
            open = open && !chunk.guard;
        }
    }
    return pieces;
}

} // namespace gradus::verifier
