#include "prob/expectation/value.h"

namespace gradus::heyvl {
namespace {

Term zero_like(Term any) {
    return any->terms->number(0);
}

/// Drops the term where it cannot matter.
Value extended(Term term, Term is_infinite) {
    return {is_infinite.is_true() ? zero_like(term) : term, is_infinite};
}

Value least(const Value& a, const Value& b) {
    if (a.is_two_valued() && !a.is_infinite.is_false())
        return choose(a.is_infinite, b, a.term);
    if (b.is_two_valued() && !b.is_infinite.is_false())
        return least(b, a);
    return extended(ite(a.is_infinite, b.term, ite(b.is_infinite, a.term, minimum(a.term, b.term))),
                    a.is_infinite && b.is_infinite);
}

Value greatest(const Value& a, const Value& b) {
    const Term is_infinite = a.is_infinite || b.is_infinite;
    // An operand that can be infinite is an expectation, so neither is negative.
    if (!is_infinite.is_false() && (a.is_two_valued() || b.is_two_valued()))
        return extended(a.term + b.term, is_infinite);
    return extended(maximum(a.term, b.term), is_infinite);
}

Value product(const Value& a, const Value& b) {
    const auto makes_infinite = [](const Value& first, const Value& second) {
        return first.is_infinite.is_false() ? first.is_infinite : first.is_infinite && !is_zero(second);
    };
    return extended(a.term * b.term, makes_infinite(a, b) || makes_infinite(b, a));
}

bool is_packed_expectation(Term term) {
    return term->symbol != nullptr && term->symbol->result.range == logic::Sort::Range::NonNegativeOrMinusOne;
}

} // namespace

Value embed(Term condition) {
    return {zero_like(condition), condition};
}

Term is_zero(const Value& a) {
    return !a.is_infinite && at_most(a.term, zero_like(a.term));
}

Term at_most(const Value& a, const Value& b) {
    return b.is_infinite || (!a.is_infinite && at_most(a.term, b.term));
}

Term is_no_better(Side side, const Value& a, const Value& b) {
    return side == Side::Lower ? at_most(a, b) : at_most(b, a);
}

Term equal_values(const Value& a, const Value& b) {
    return ite(a.is_infinite, b.is_infinite, !b.is_infinite && equal(a.term, b.term));
}

Value choose(Term condition, const Value& a, const Value& b) {
    const Term term = a.is_infinite.is_true()   ? b.term
                      : b.is_infinite.is_true() ? a.term
                                                : ite(condition, a.term, b.term);
    return extended(term, ite(condition, a.is_infinite, b.is_infinite));
}

Value combine(Op op, const Value& a, const Value& b) {
    switch (op) {
    case Op::Add:
        return extended(a.term + b.term, a.is_infinite || b.is_infinite);
    case Op::Multiply:
        return product(a, b);
    case Op::Min:
        return least(a, b);
    case Op::Max:
        return greatest(a, b);
    case Op::Implies:
        return extended(b.term, a.is_two_valued() ? implies(a.is_infinite, b.is_infinite) : at_most(a, b));
    case Op::CoImplies:
        return choose(a.is_two_valued() ? a.is_infinite : at_most(b, a), zero_like(a.term), b);
    case Op::Compare:
        return embed(a.is_two_valued() ? implies(a.is_infinite, b.is_infinite) : at_most(a, b));
    default:
        return embed(!at_most(b, a));
    }
}

std::optional<Value> settled_by(Op op, const Value& a) {
    const bool is_bottom = a.term.is(0) && a.is_infinite.is_false(), is_top = a.is_infinite.is_true();
    if ((is_bottom && (op == Op::Multiply || op == Op::Min)) || (is_top && (op == Op::Add || op == Op::Max)))
        return a;
    if ((is_bottom && (op == Op::Implies || op == Op::Compare)) ||
        (is_top && (op == Op::CoImplies || op == Op::CoCompare)))
        return embed(!a.is_infinite);
    return std::nullopt;
}

Value monus(const Value& a, const Value& b) {
    const Term zero = zero_like(a.term);
    return choose(b.is_infinite, zero, extended(maximum(a.term - b.term, zero), a.is_infinite));
}

Value negate(Side side, const Value& a) {
    return embed(side == Side::Lower ? is_zero(a) : !a.is_infinite);
}

logic::Sort sort_of(const Type& type) {
    using enum logic::Sort::Range;
    if (type == Type::Bool)
        return {};
    if (!type.is_number())
        return {logic::Kind::Opaque, All, (type.domain != nullptr ? "domain " : "") + to_string(type)};
    return {type.widens_to(Type::Int) ? logic::Kind::Int : logic::Kind::Real,
            type == Type::EUReal ? NonNegativeOrMinusOne
            : type.is_unsigned() ? NonNegative
                                 : All};
}

bool is_list(const logic::Sort& sort) {
    return sort.name.starts_with("[]") || sort.name.starts_with("domain []");
}

Term pack(const Value& value) {
    if (value.is_infinite.is_false() || unpack(value.term).is_infinite == value.is_infinite)
        return value.term;
    return ite(value.is_infinite, value.term->terms->number(-1), value.term);
}

Value unpack(Term term, const Type& type) {
    return type == Type::EUReal ? extended(term, less(term, zero_like(term))) : Value(term);
}

Value unpack(Term term) {
    return is_packed_expectation(term) ? unpack(term, Type::EUReal) : Value(term);
}

} // namespace gradus::heyvl
