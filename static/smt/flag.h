// Booleans where only integers may stand, such as the arguments of a function. They are 0 and 1.
#pragma once

#include "static/smt/term.h"

namespace gradus::smt {

/// Whether this is a symbol or an application within 0 and 1.
inline bool is_flag(Term term) {
    return term->is_unknown() && term->bounds.low == 0 && term->bounds.high == 1;
}

inline Term as_condition(Term integer) {
    return !(integer <= integer->terms->number(0));
}

inline Term as_integer(Term condition) {
    if (condition->op == Op::Not && condition->operands[0]->op == Op::AtMost)
        if (const Term operand = condition->operands[0]->operands[0]; is_flag(operand))
            return operand;
    return indicator(condition);
}

/// One atom, where `select` would repeat both operands.
inline Term equivalent(Term a, Term b) {
    if (a.is_true() || a.is_false() || b.is_true() || b.is_false())
        return select(a, b, !b);
    return equal(as_integer(a), as_integer(b));
}

/// The two conditions, if the atom is as `equivalent` makes it.
inline std::optional<std::pair<Term, Term>> sides_of_equivalence(Term atom) {
    if (atom->op != Op::Equals || atom->constant != 0)
        return std::nullopt;
    const Term sum = atom->operands[0];
    const auto is_bit = [](Term side) {
        return is_flag(side) || (side->op == Op::Select && side->operands[1].constant() &&
                                 side->operands[2].constant() && side->bounds.within({0, 1}));
    };
    if (sum->op != Op::Sum || sum->operands.size() != 2 || sum->coefficients[0] != -sum->coefficients[1] ||
        !is_bit(sum->operands[0]) || !is_bit(sum->operands[1]))
        return std::nullopt;
    return std::pair(as_condition(sum->operands[0]), as_condition(sum->operands[1]));
}

/// Of a comparison of a flag with a constant, whether it says that the flag is 1.
inline bool says_flag_is_set(Term atom) {
    return atom->op == Op::Equals && atom->constant == 1;
}

} // namespace gradus::smt
