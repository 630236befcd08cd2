#include "static/memory.h"

#include "ir/print.h"
#include "static/glimpse.h"
#include "static/unfold.h"
#include "static/values.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

constexpr size_t departure_limit = 16;
constexpr smt::SymbolTraits uninitialised = {.is_uninitialised = true};

bool is_ambient(const ir::Place& place) {
    return place.root() != nullptr && place.root()->storage == ir::Storage::Ambient;
}

/// An index that is only sometimes out of bounds is taken to be within them, so that no error follows from
/// it.
bool assume_within_bounds(Context& context, const Request& request, Pieces& pieces) {
    Heap& heap = context.state.heap;
    const auto* wanted = std::get_if<Bytes>(&request.resource);
    const auto is_its_array = [&](const Chunk& chunk) {
        return chunk.guard.is_true() && may_index(chunk.resource, request.resource);
    };
    const auto array = std::ranges::find_if(heap, is_its_array);
    if (array == heap.end() || (request.need == Need::Write && !array->tenure.is_writable()))
        return false;
    const auto& held = std::get<Bytes>(array->resource);
    const Term zero = context.terms.number(0);
    const Term offset = wanted->start - held.start;
    const Term is_within = zero <= offset && offset + wanted->size <= held.size;
    if (!context.find(request.guard && is_within).is_possible())
        return false;
    context.assume(implies(request.guard, is_within));
    pieces = {{static_cast<size_t>(array - heap.begin()), request.guard, offset, zero, wanted->size}};
    return true;
}

} // namespace

/// The pieces that cover the request, after its check if it needs one. `subject` names what is requested,
/// where the obligation's own text does not.
Pieces Memory::demand(const Request& request, std::optional<ir::ObligationId> obligation,
                      const Evaluator& evaluator, const std::function<std::string()>& subject) {
    reset_generations(state_.heap);
    Cover found = search(context_, state_.heap, request);
    if (!found.failure) {
        if (obligation)
            judge_.acquit(*obligation);
        // It keeps a pointer that steps on from here from wrapping.
        if (const auto* bytes = std::get_if<Bytes>(&request.resource);
            bytes != nullptr && !judge_.ignores_checks() && request.guard.is_true() &&
            bytes->size->bounds.at_least(1) && !bytes->start->bounds.within({0, 2 * ir::address_limit}))
            state_.path.bound(bytes->start, {ir::lowest_address, ir::address_limit});
        return std::move(found.pieces);
    }

    const bool has_counterexample = found.failure->cause == Failure::Cause::Counterexample;
    const auto assume = [&](bool is_error) {
        if (is_error && assume_within_bounds(context_, request, found.pieces))
            return;
        const bool is_write = request.need == Need::Write;
        Resource resource = with_contents(context_, state_.heap, request.resource, request.guard);
        if (auto* right = std::get_if<Right>(&resource))
            right->size = context_.terms.symbol({0, ir::address_limit});
        const bool is_excused = !is_error && !state_.is_imprecise.is_true() && !has_counterexample;
        if (is_excused)
            context_.mark_approximate();
        context_.has_lost_track |= is_write;
        // After an error it is held apart from all else, so that one mistake is reported once.
        const Tenure tenure =
            is_error ? Tenure{} : context_.checked_tenure(is_write ? Permission::Own : Permission::Read);
        found.pieces = {add_checked(context_, state_.heap, resource, request.guard, tenure)};
    };
    if (!obligation) {
        assume(false);
        return std::move(found.pieces);
    }
    found.failure->subject = subject ? subject() : context_.facts.module.obligations[*obligation].text;
    found.failure->sightings = evaluator.sightings();
    judge_.fail(*obligation, std::move(*found.failure), request.guard, false, assume);
    return std::move(found.pieces);
}

Value Memory::load(const ir::Load& load, Evaluator& evaluator) {
    const ir::Place& source = *load.source;
    if (!source.is_memory() || !load.ownership)
        return context_.unknown(*source.type, {.is_approximate = !source.is_volatile()});
    const Request request{evaluator.bytes(source), context_.terms.truth(true), Need::Read};
    const Pieces pieces = demand(request, load.ownership, evaluator, nullptr);
    return decode(context_, contents_of(context_, state_.heap, pieces), source);
}

void Memory::store(const ir::Place& target, std::optional<ir::ObligationId> ownership, Evaluator& evaluator,
                   const std::function<Contents(Contents)>& new_bytes) {
    if (!ownership && is_ambient(target)) {
        forget_errno(context_, state_.heap);
        return;
    }
    Bytes bytes = evaluator.bytes(target);
    const Pieces pieces =
        demand({bytes, context_.terms.truth(true), Need::Write}, ownership, evaluator, nullptr);
    for (const Piece& piece : pieces)
        context_.disturbs_ambient |= state_.heap[piece.chunk].tenure.may_be_ambient;
    bytes.contents = new_bytes(contents_of(context_, state_.heap, pieces));
    write(context_, state_.heap, pieces, bytes);
}

void Memory::check(const ir::CheckAccess& access, Evaluator& evaluator) {
    if (access.is_write)
        store(*access.place, access.ownership, evaluator,
              [&](Contents) { return context_.contents.unknown(approximate); });
    else
        load({nullptr, access.place, access.ownership}, evaluator);
}

void Memory::add_block(Term block, Term size, Contents contents, bool is_freeable) {
    const Term exists = !equal(block, 0);
    const Tenure tenure = context_.received_tenure(false);
    context_.assume(implies(exists, is_addressable(block, size)));
    add(context_, state_.heap, {Bytes{block, size, contents}, exists, tenure});
    if (is_freeable)
        add(context_, state_.heap, {Right{block, size}, exists, tenure});
    reopen_departures();
}

Term Memory::allocate_stack(Term size) {
    const Term address = context_.unknown_address(ir::lowest_address);
    context_.stack_addresses.push_back(address);
    add_block(address, size, context_.contents.unknown(uninitialised), false);
    return address;
}

void Memory::end_lifetime(const Bytes& bytes, ir::Location location) {
    const Term always = context_.terms.truth(true);
    const Request request{bytes, always, Need::Write};
    std::optional<Pieces> pieces = evident_cover(context_, state_.heap, request);
    if (!pieces &&
        std::ranges::any_of(state_.heap, [](const Chunk& chunk) { return chunk.tenure.is_wholly_owned(); }))
        if (Cover found = search(context_, state_.heap, request); !found.failure)
            pieces = std::move(found.pieces);
    if (pieces) {
        take(context_, state_.heap, *pieces);
    } else {
        // It is not known where the bytes are, so they go from wherever they may be.
        for (Chunk& chunk : state_.heap) {
            if (chunk.tenure.permission == Permission::Loan)
                continue;
            const Term overlap = may_overlap(chunk.resource, bytes, context_.terms);
            if (overlap.is_true() && std::holds_alternative<Folded>(chunk.resource) &&
                !state_.is_imprecise.is_true())
                context_.mark_approximate();
            chunk.guard = chunk.guard && !overlap;
        }
        tidy(state_.path, state_.heap);
        context_.has_lost_track = true;
    }
    forget_fragile(state_.heap);
    record_departure(bytes, always, Departure::Reason::OutOfScope, location);
}

Term Memory::allocate(const ir::Allocate& allocate, Evaluator& evaluator) {
    using Kind = ir::Allocate::Kind;
    const Term count = evaluator.term(allocate.count);
    const Term size = count * evaluator.term(allocate.size);
    const Term block = context_.unknown_address(allocate.kind == Kind::C0 ? ir::lowest_address : 0);
    if (allocate.kind != Kind::C0)
        forget_errno(context_, state_.heap);
    add_block(block, size,
              allocate.kind == Kind::Malloc ? context_.contents.unknown(uninitialised)
                                            : context_.contents.zero(),
              allocate.kind != Kind::C0);
    return block;
}

/// Meets the obligations of freeing a block, and frees it where `is_released`. Gives its bytes.
Bytes Memory::release(const ir::Free& free, Evaluator& evaluator, Term is_released, ir::Location location) {
    const Term pointer = evaluator.term(free.pointer);
    const Term exists = state_.path.simplify(!equal(pointer, 0));
    const auto take_if_released = [&](Pieces pieces) {
        for (Piece& piece : pieces) {
            context_.disturbs_ambient |= state_.heap[piece.chunk].tenure.may_be_ambient;
            piece.when = piece.when && is_released;
        }
        take(context_, state_.heap, pieces);
    };

    Bytes bytes{as_address(context_, pointer), context_.terms.number(0)};
    const Pieces rights = demand({Right{bytes.start}, exists, Need::Write}, free.right, evaluator,
                                 [&] { return to_string(*free.pointer); });
    for (const Piece& piece : rights) {
        const Term size = std::get<Right>(state_.heap[piece.chunk].resource).size;
        bytes.size = &piece == &rights.front() ? size : select(piece.when, size, bytes.size);
    }
    const bool has_failed = judge_.has_failed(free.right);
    take_if_released(rights);
    if (has_failed) {
        // The size is unknown for want of the right, which has been reported.
        judge_.keep(free.ownership);
        return {bytes.start, bytes.size, context_.contents.unknown()};
    }

    const Pieces pieces = demand({bytes, exists, Need::Write}, free.ownership, evaluator,
                                 [&] { return "*" + to_string(*free.pointer); });
    bytes.contents = contents_of(context_, state_.heap, pieces);
    take_if_released(pieces);
    forget_errno(context_, state_.heap);
    record_departure(bytes, exists && is_released, Departure::Reason::Freed, location);
    return bytes;
}

void Memory::free(const ir::Free& free, Evaluator& evaluator, ir::Location location) {
    release(free, evaluator, context_.terms.truth(true), location);
}

Term Memory::reallocate(const ir::Reallocate& reallocate, Evaluator& evaluator, ir::Location location) {
    const Term had_block = !equal(evaluator.term(reallocate.old_block.pointer), 0);
    const Term size = evaluator.term(reallocate.size);
    const Term block = context_.unknown_address(0);
    const Term only_frees = had_block && equal(size, 0);
    context_.assume(implies(only_frees, equal(block, 0)));
    const Bytes old = release(reallocate.old_block, evaluator,
                              state_.path.simplify(only_frees) || !equal(block, 0), location);

    ContentsStore& store = context_.contents;
    const Contents fresh = store.unknown();
    const Contents kept = store.overlay(fresh, context_.terms.number(0), old.size, old.contents);
    add_block(block, size, store.choice(state_.path.simplify(had_block), kept, fresh), true);
    return block;
}

void Memory::record_departure(const Bytes& bytes, Term guard, Departure::Reason reason,
                              ir::Location location) {
    if (state_.departures.size() >= departure_limit)
        state_.departures.resize(departure_limit - 1);
    state_.departures.insert(state_.departures.begin(), {bytes.start, bytes.size, guard, reason, location,
                                                         reason != Departure::Reason::GivenAway});
}

void Memory::reopen_departures() {
    for (Departure& departure : state_.departures)
        departure.is_final = false;
}

} // namespace gradus::verifier
