#include "ir/interpreter/ownership.h"

#include <algorithm>

namespace gradus::interpreter {
namespace {

/// Calls `test` on each longest part of the span whose bytes name one owner, until it says no.
template <class Test>
bool all_parts(const Memory& memory, const Span& span, Test test) {
    const std::span<const OwnerId> owners = memory.owners(span);
    for (size_t start = 0, end = 0; start < owners.size(); start = end) {
        while (end < owners.size() && owners[end] == owners[start])
            ++end;
        if (!test(Span{span.object, span.start + start, span.start + end}, owners[start]))
            return false;
    }
    return true;
}

} // namespace

Ownership::Ownership(Memory& memory, Monitor& monitor)
    : memory_(memory), monitor_(monitor), holders_{Holder{.id = ambient + 1}}, heirs_{ambient, ambient + 1} {}

OwnerId Ownership::resolve(OwnerId owner) {
    while (heirs_[owner] != owner)
        owner = heirs_[owner] = heirs_[heirs_[owner]];
    return owner;
}

/// How far some right to read reaches from the start of a span that has one owner.
uint64_t Ownership::readable_until(const Span& span, OwnerId owner) {
    if (owner == ambient)
        return span.end;
    size_t holder = acting;
    while (holders_[holder].id != owner && holders_[holder].is_loop)
        --holder;
    return holders_[holder].id == owner ? span.end : holders_[holder].loans.reach(span.start);
}

bool Ownership::may_read(const Span& span) {
    monitor_.step_over(span.size());
    return all_parts(memory_, span, [&](Span part, OwnerId owner) {
        while (part.start < part.end) {
            const uint64_t until = readable_until(part, resolve(owner));
            if (until == std::exchange(part.start, until))
                return false;
        }
        return true;
    });
}

bool Ownership::may_write(const Span& span) {
    monitor_.step_over(span.size());
    return span.object->kind != Object::Kind::Constant &&
           all_parts(memory_, span, [&](const Span& part, OwnerId owner) {
               if (owner != ambient)
                   return resolve(owner) == current();
               monitor_.step(ambient_loans_.size());
               return std::ranges::none_of(ambient_loans_, [&](const Span& loan) {
                   return loan.start < part.end && part.start < loan.end;
               });
           });
}

void Ownership::enter_call(Footprint footprint) {
    enter(std::move(footprint), false);
}

void Ownership::enter_loop(Footprint footprint) {
    enter(std::move(footprint), true);
}

void Ownership::enter(Footprint footprint, bool is_loop) {
    Holder holder{.id = static_cast<OwnerId>(heirs_.size()),
                  .is_loop = is_loop,
                  .loans = std::move(footprint.borrowed),
                  .ambient_loans_before = ambient_loans_.size()};
    heirs_.push_back(holder.id);
    const auto collect_ambient = [&](const Span& span, std::vector<Span>& found) {
        if (span.object->kind == Object::Kind::Ambient)
            all_parts(memory_, span, [&](const Span& part, OwnerId owner) {
                if (owner == ambient)
                    found.push_back(part);
                return true;
            });
    };
    for (const Span& span : holder.loans.spans())
        collect_ambient(span, ambient_loans_);
    for (const Span& span : footprint.owned.spans()) {
        collect_ambient(span, holder.taken_ambient);
        memory_.change_owners(span, holder.id);
    }
    holders_.push_back(std::move(holder));
    ++acting;
}

void Ownership::leave() {
    heirs_[current()] = holders_[acting - 1].id;
    pop();
}

void Ownership::leave(const SpanSet& returned) {
    for (const Span& span : returned.spans())
        memory_.change_owners(span, holders_[acting - 1].id);
    pop();
}

void Ownership::pop() {
    for (const Span& span : holders_.back().taken_ambient)
        memory_.change_owners(span, ambient);
    ambient_loans_.resize(holders_.back().ambient_loans_before);
    holders_.pop_back();
    --acting;
}

} // namespace gradus::interpreter
