#include "static/heap.h"

#include "static/separation.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// Each write visits every chunk that is known only from a check, so the oldest ones past this are dropped.
constexpr long checked_chunk_limit = 48;

/// It is known from one access, and not from a clause.
bool is_only_checked(const Chunk& chunk) {
    return !chunk.tenure.is_exclusive && chunk.tenure.group == 0;
}

bool is_evidently_empty(const Path& path, const Chunk& chunk) {
    const auto* bytes = std::get_if<Bytes>(&chunk.resource);
    if (chunk.guard.is_false() || bytes == nullptr || bytes->size->bounds.at_least(1))
        return chunk.guard.is_false();
    // Taking a whole array leaves it held where it is empty.
    const Term is_empty = bytes->size <= bytes->size->terms->number(0);
    return chunk.guard == is_empty || path.is_evident(chunk.guard, is_empty);
}

void assume_well_placed(Context& context, const Heap& heap, const Chunk& chunk) {
    if (const auto* bytes = std::get_if<Bytes>(&chunk.resource)) {
        context.assume(
            implies(where_not_empty(chunk.resource, chunk.guard), is_addressable(bytes->start, bytes->size)));
        // Intervals cannot see this in the implication, and it keeps an index from wrapping an address.
        if (chunk.guard.is_true() && !bytes->size->bounds.at_most(ir::address_limit))
            context.assume(bytes->size <= context.terms.number(ir::address_limit));
    } else if (const auto* right = std::get_if<Right>(&chunk.resource)) {
        context.assume(implies(chunk.guard, context.terms.number(0) <= right->size &&
                                                is_addressable(right->block, right->size)));
    }
    if (!std::holds_alternative<Folded>(chunk.resource) && context.prover.uses_solver)
        assume_apart(context, heap, chunk);
}

/// The one chunk that two adjacent ones make, if nothing is lost by it.
std::optional<Chunk> merge(Context& context, const Chunk& low, const Chunk& high) {
    const auto* first = std::get_if<Bytes>(&low.resource);
    const auto* second = std::get_if<Bytes>(&high.resource);
    if (first == nullptr || second == nullptr || low.guard != high.guard || !first->size.constant() ||
        !second->size.constant() || distance(second->start, first->start) != *first->size.constant())
        return std::nullopt;
    const std::optional<Tenure> tenure = common_tenure(low.tenure, high.tenure);
    if (!tenure || low.tenure.is_exclusive != high.tenure.is_exclusive ||
        low.tenure.group != high.tenure.group || low.tenure.may_be_ambient != high.tenure.may_be_ambient)
        return std::nullopt;
    // The lower part goes on top, since its contents need not be defined past its end.
    const Contents upper = context.contents.slice(second->contents, -first->size);
    const Contents both =
        context.contents.overlay(upper, context.terms.number(0), first->size, first->contents);
    return Chunk{Bytes{first->start, first->size + second->size, both}, low.guard, *tenure};
}

Chunk part_of(Context& context, const Chunk& chunk, Term offset, Term size, Term guard) {
    const auto& whole = std::get<Bytes>(chunk.resource);
    return {Bytes{whole.start + offset, size, context.contents.slice(whole.contents, offset)}, guard,
            chunk.tenure};
}

/// What is left of a chunk without one piece of it.
Heap carve(Context& context, const Chunk& chunk, const Piece& piece) {
    Heap rest = {{chunk.resource, chunk.guard && !piece.when, chunk.tenure}};
    if (const auto* bytes = std::get_if<Bytes>(&chunk.resource)) {
        const Term end = piece.offset + piece.size;
        rest.push_back(part_of(context, chunk, context.terms.number(0), piece.offset, piece.when));
        rest.push_back(part_of(context, chunk, end, bytes->size - end, piece.when));
    }
    return rest;
}

} // namespace

void add(Context& context, Heap& heap, Chunk chunk) {
    chunk.guard = context.state.path.simplify(chunk.guard);
    if (is_evidently_empty(context.state.path, chunk))
        return;
    context.spend(1 + heap.size());
    assume_well_placed(context, heap, chunk);
    for (size_t i = heap.size(); i-- > 0;) {
        std::optional<Chunk> merged = merge(context, heap[i], chunk);
        if (!merged)
            merged = merge(context, chunk, heap[i]);
        if (merged) {
            chunk = std::move(*merged);
            heap.erase(heap.begin() + static_cast<long>(i));
        }
    }
    heap.push_back(std::move(chunk));
}

void drop_oldest_checked(Heap& heap) {
    long surplus = std::ranges::count_if(heap, is_only_checked) - checked_chunk_limit;
    std::erase_if(heap, [&](const Chunk& chunk) { return is_only_checked(chunk) && surplus-- > 0; });
}

Piece add_checked(Context& context, Heap& heap, Resource resource, Term guard, const Tenure& tenure) {
    drop_oldest_checked(heap);
    const Term zero = context.terms.number(0);
    const auto* bytes = std::get_if<Bytes>(&resource);
    const Piece piece{heap.size(), guard, zero, zero, bytes != nullptr ? bytes->size : zero};
    Chunk chunk{std::move(resource), guard, tenure};
    assume_well_placed(context, {}, chunk);
    heap.push_back(std::move(chunk));
    return piece;
}

Heap take(Context& context, Heap& heap, const Pieces& pieces) {
    Heap taken;
    for (const Piece& piece : pieces) {
        const Chunk& source = heap[piece.chunk];
        taken.push_back(std::holds_alternative<Bytes>(source.resource)
                            ? part_of(context, source, piece.offset, piece.size, piece.when)
                            : Chunk{source.resource, piece.when, source.tenure});
    }

    Heap rest;
    rest.reserve(heap.size());
    for (size_t index = 0; index < heap.size(); ++index) {
        const auto own = std::ranges::find(pieces, index, &Piece::chunk);
        const bool is_cut = own != pieces.end() && !is_timeless(heap[index].resource);
        Heap parts = is_cut ? carve(context, heap[index], *own) : Heap();
        for (Chunk& chunk : is_cut ? std::span(parts) : std::span(&heap[index], 1)) {
            const Term guard = chunk.guard;
            for (size_t i = 0; i < pieces.size(); ++i) {
                const bool is_other_view = pieces[i].chunk == index
                                               ? &pieces[i] != &*own
                                               : !are_apart(chunk.tenure, taken[i].tenure);
                if (is_other_view)
                    chunk.guard =
                        chunk.guard &&
                        !(pieces[i].when && may_overlap(chunk.resource, taken[i].resource, context.terms));
            }
            context.has_lost_track |= chunk.guard != guard && chunk.tenure.permission == Permission::Own;
            if (is_cut || chunk.guard != guard)
                chunk.guard = context.state.path.simplify(chunk.guard);
            if (!is_evidently_empty(context.state.path, chunk))
                rest.push_back(std::move(chunk));
        }
    }
    heap = std::move(rest);
    return taken;
}

Contents contents_of(Context& context, const Heap& heap, const Pieces& pieces) {
    ContentsStore& store = context.contents;
    Contents result = nullptr;
    for (const Piece& piece : pieces) {
        const Contents source = std::get<Bytes>(heap[piece.chunk].resource).contents;
        // The first piece may stand for all, as the later ones replace it wherever it does not apply.
        result = result == nullptr ? store.slice(source, piece.offset - piece.position)
                                   : store.choice(piece.when,
                                                  store.overlay(result, piece.position, piece.size,
                                                                store.slice(source, piece.offset)),
                                                  result);
    }
    return result != nullptr ? result : store.unknown();
}

Snapshot* snapshot_of(Context& context, const Heap& heap, const Pieces& pieces) {
    Snapshot* result = nullptr;
    for (const Piece& piece : pieces) {
        Snapshot* held = std::get<Folded>(heap[piece.chunk].resource).snapshot;
        result = result == nullptr ? held : context.contents.choice(piece.when, held, result);
    }
    return result != nullptr ? result : context.contents.snapshot();
}

void write(Context& context, Heap& heap, const Pieces& pieces, const Bytes& written) {
    ContentsStore& store = context.contents;
    for (size_t index = 0; index < heap.size(); ++index) {
        Chunk& chunk = heap[index];
        auto* bytes = std::get_if<Bytes>(&chunk.resource);
        // Only the solver can tell anything of two unrelated addresses.
        const auto is_beyond_telling = [&] {
            return bytes != nullptr && !context.prover.uses_solver &&
                   !is_offset_from(written.start, bytes->start) &&
                   !is_offset_from(bytes->start, written.start);
        };
        const bool is_other_view = std::ranges::any_of(pieces, [&](const Piece& piece) {
            return piece.chunk != index && !are_apart(heap[piece.chunk].tenure, chunk.tenure) &&
                   (is_beyond_telling() ||
                    !context.state.path.is_evident(!may_overlap(chunk.resource, written, context.terms)));
        });
        if (bytes == nullptr) {
            if (is_other_view || is_fragile(chunk.resource))
                chunk.guard = context.terms.truth(false);
            continue;
        }
        const Contents before = bytes->contents;
        const auto written_at = [&](Term offset) {
            return store.overlay(before, offset, written.size, written.contents);
        };
        if (is_other_view)
            bytes->contents = context.prover.uses_solver || distance(written.start, bytes->start)
                                  ? written_at(written.start - bytes->start)
                                  : store.unknown(approximate);
        for (const Piece& piece : pieces)
            if (piece.chunk == index)
                bytes->contents =
                    store.choice(piece.when, written_at(piece.offset - piece.position), bytes->contents);
    }
    std::erase_if(heap, [](const Chunk& chunk) { return chunk.guard.is_false(); });
}

void forget_values(Context& context, Heap& heap, const std::function<bool(const Chunk&)>& is_affected,
                   smt::SymbolTraits traits) {
    std::erase_if(heap, [&](const Chunk& chunk) {
        return is_fragile(chunk.resource) || (std::holds_alternative<Folded>(chunk.resource) &&
                                              !is_timeless(chunk.resource) && is_affected(chunk));
    });
    for (Chunk& chunk : heap)
        if (auto* bytes = std::get_if<Bytes>(&chunk.resource); bytes != nullptr && is_affected(chunk))
            bytes->contents = context.contents.unknown(traits);
}

void forget_unfrozen_values(Context& context, Heap& heap) {
    forget_values(context, heap, [](const Chunk& chunk) { return !chunk.tenure.is_frozen(); });
}

void forget_errno(Context& context, Heap& heap) {
    // What an `acc` or an allocation gave is never `errno`.
    forget_values(context, heap, [](const Chunk& chunk) {
        const auto* bytes = std::get_if<Bytes>(&chunk.resource);
        const bool is_larger = bytes != nullptr && bytes->size->bounds.at_least(sizeof(int) + 1);
        return chunk.tenure.may_be_ambient && !chunk.tenure.is_exclusive &&
               (chunk.tenure.group == 0 || chunk.tenure.permission == Permission::Read) && !is_larger;
    });
}

void forget_unfrozen(Heap& heap) {
    std::erase_if(heap, [](const Chunk& chunk) {
        return is_fragile(chunk.resource) || !(chunk.tenure.is_frozen() || is_timeless(chunk.resource));
    });
}

void forget_fragile(Heap& heap) {
    std::erase_if(heap, [](const Chunk& chunk) { return is_fragile(chunk.resource); });
}

void keep_only_loans(Heap& heap) {
    std::erase_if(heap, [](const Chunk& chunk) { return chunk.tenure.permission != Permission::Loan; });
}

bool drop_assumed_reads(Heap& heap, unsigned start) {
    return 0 < std::erase_if(heap, [&](const Chunk& chunk) {
               return chunk.tenure.since > start && is_only_checked(chunk);
           });
}

void end_loans_to(Context& context, Heap& heap, const void* borrower) {
    const auto lent = std::ranges::stable_partition(
        heap, [&](const Chunk& chunk) { return chunk.tenure.borrower != borrower; });
    Heap rejoining(lent.begin(), lent.end());
    heap.erase(lent.begin(), lent.end());
    for (Chunk& chunk : rejoining) {
        chunk.tenure.borrower = nullptr;
        add(context, heap, std::move(chunk));
    }
}

void tidy(const Path& path, Heap& heap) {
    for (Chunk& chunk : heap)
        if (!chunk.guard.is_true())
            chunk.guard = path.simplify(chunk.guard);
    std::erase_if(heap, [](const Chunk& chunk) { return chunk.guard.is_false(); });
}

} // namespace gradus::verifier
