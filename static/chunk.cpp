#include "static/chunk.h"

#include "ir/overloaded.h"

#include <algorithm>

namespace gradus::verifier {

bool are_apart(const Tenure& a, const Tenure& b) {
    if (a.group != 0 && a.group == b.group)
        return true;
    if (a.permission == Permission::Loan && b.permission == Permission::Loan)
        return false;
    const auto excludes = [](const Tenure& one, const Tenure& other) {
        // Only what is owned is kept from overlapping a loan.
        if (other.permission == Permission::Loan || one.permission == Permission::Loan)
            return one.permission == Permission::Own;
        return (one.is_writable() && other.is_frozen()) ||
               (one.is_exclusive && (other.is_exclusive || one.since > other.since));
    };
    return excludes(a, b) || excludes(b, a);
}

std::optional<Tenure> common_tenure(const Tenure& a, const Tenure& b) {
    if (a.permission != b.permission || a.borrower != b.borrower)
        return std::nullopt;
    Tenure both = a;
    both.is_exclusive = a.is_exclusive && b.is_exclusive;
    both.since = both.is_exclusive ? std::min(a.since, b.since) : std::max(a.since, b.since);
    both.group = a.group == b.group ? a.group : 0;
    both.may_be_ambient = a.may_be_ambient || b.may_be_ambient;
    return both;
}

bool is_same_resource(const Resource& a, const Resource& b) {
    return a.index() == b.index() &&
           match(
               a,
               [&](const Bytes& bytes) {
                   return bytes.start == std::get<Bytes>(b).start && bytes.size == std::get<Bytes>(b).size;
               },
               [&](const Right& right) {
                   return right.block == std::get<Right>(b).block && right.size == std::get<Right>(b).size;
               },
               [&](const Folded& folded) {
                   return folded.predicate == std::get<Folded>(b).predicate &&
                          folded.arguments == std::get<Folded>(b).arguments;
               });
}

bool is_offset_from(Term address, Term start) {
    const auto id = [](Term term) { return term->id; };
    return std::ranges::includes(summands_in(address), summands_in(start), {}, id, id);
}

bool are_plainly_disjoint(const Bytes& a, const Bytes& b) {
    const std::optional<Integer> gap = distance(b.start, a.start);
    return gap && a.size.constant() && b.size.constant() &&
           (*gap >= *a.size.constant() || -*gap >= *b.size.constant());
}

Term may_overlap(const Resource& a, const Resource& b, smt::Terms& terms) {
    if (std::holds_alternative<Folded>(a) || std::holds_alternative<Folded>(b))
        return terms.truth(!is_timeless(a) && !is_timeless(b));
    if (a.index() != b.index())
        return terms.truth(false);
    if (const auto* right = std::get_if<Right>(&a))
        return equal(right->block, std::get<Right>(b).block);
    const auto& x = std::get<Bytes>(a);
    const auto& y = std::get<Bytes>(b);
    if (are_plainly_disjoint(x, y))
        return terms.truth(false);
    const Term zero = terms.number(0);
    const Term gap = y.start - x.start;
    return zero < x.size && zero < y.size && gap < x.size && -y.size < gap;
}

bool may_index(const Resource& held, const Resource& wanted) {
    const auto* array = std::get_if<Bytes>(&held);
    const auto* element = std::get_if<Bytes>(&wanted);
    return array != nullptr && element != nullptr && array->size != element->size &&
           is_offset_from(element->start, array->start);
}

Term where_not_empty(const Resource& resource, Term guard) {
    const auto* bytes = std::get_if<Bytes>(&resource);
    return bytes != nullptr ? guard && guard->terms->number(0) < bytes->size : guard;
}

Term is_addressable(Term start, Term size) {
    smt::Terms& terms = *start->terms;
    return terms.number(ir::lowest_address) <= start && start + size <= terms.number(ir::address_limit);
}

bool is_timeless(const Resource& resource) {
    const auto* folded = std::get_if<Folded>(&resource);
    return folded != nullptr && !folded->predicate->touches_memory;
}

bool is_fragile(const Resource& resource) {
    const auto* folded = std::get_if<Folded>(&resource);
    return folded != nullptr && folded->predicate->touches_memory && !folded->predicate->body.is_precise;
}

} // namespace gradus::verifier
