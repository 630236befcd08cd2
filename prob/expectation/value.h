// HeyVL's values as terms, and its operators on them.
#pragma once

#include "ir/heyvl/tree.h"
#include "static/smt/sorted/term.h"

namespace gradus::heyvl {

namespace logic = smt::sorted;
using logic::Term;
using logic::Terms;

struct Value {
    Value() = default;
    Value(Term term, Term is_infinite) : term(term), is_infinite(is_infinite) {}
    /// One that is not infinite.
    Value(Term term) : term(term), is_infinite(term->terms->truth(false)) {}

    /// Whether it can only be 0 or infinite, like a truth value.
    [[nodiscard]] bool is_two_valued() const { return term.is(0); }

    Term term; ///< It means nothing where the value is infinite.
    Term is_infinite;
};

/// Infinite where the condition holds, and 0 elsewhere.
Value embed(Term condition);

Term is_zero(const Value& a);
Term at_most(const Value& a, const Value& b);
/// Whether `a` bounds `b` from that side.
Term is_no_better(Side side, const Value& a, const Value& b);
Term equal_values(const Value& a, const Value& b);
Value choose(Term condition, const Value& a, const Value& b);

/// Add, Multiply, Min, Max or one of the four arrows, on numbers.
Value combine(Op op, const Value& a, const Value& b);
/// What `combine` gives whatever the second operand is, if the first settles it.
std::optional<Value> settled_by(Op op, const Value& a);
/// It stops at zero.
Value monus(const Value& a, const Value& b);
/// `!a` for Side::Lower, and `~a` for Side::Upper.
Value negate(Side side, const Value& a);

/// Variables, arguments and results are single terms. There infinity is -1.
logic::Sort sort_of(const Type& type);
bool is_list(const logic::Sort& sort);
Term pack(const Value& value);
Value unpack(Term term, const Type& type);
/// Of a variable or an application, whose sort tells its type.
Value unpack(Term term);

} // namespace gradus::heyvl
