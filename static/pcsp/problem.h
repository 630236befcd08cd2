// Predicate constraint satisfaction: find a formula for each unknown predicate that makes every clause valid.
#pragma once

#include "static/smt/term.h"

namespace gradus::pcsp {

using smt::Term;

struct Unknown {
    Term function; ///< From `Terms::function({0, 1})`.
    /// Symbols that stand in no clause. A Boolean is one within 0 and 1. The clauses should keep the
    /// arguments within these bounds, since a solution takes them for granted.
    std::vector<Term> parameters;
    std::vector<Term> hints; ///< Atoms over the parameters that a solution may well need.

    /// The atom that says that it holds of these integers.
    [[nodiscard]] Term of(std::span<const Term> arguments) const {
        return equal(smt::apply(function, arguments), 1);
    }
};

/// Tells which unknown a term stands for.
class UnknownIndex {
public:
    explicit UnknownIndex(std::span<const Unknown> unknowns) {
        for (size_t i = 0; i < unknowns.size(); ++i)
            by_function_.emplace(unknowns[i].function->id, i);
    }

    /// Of its function, or of an application of that.
    std::optional<size_t> operator()(Term term) const {
        const auto found = by_function_.find((term->op == smt::Op::Apply ? term->operands[0] : term)->id);
        return found != by_function_.end() ? std::optional(found->second) : std::nullopt;
    }

private:
    std::unordered_map<uint32_t, size_t> by_function_;
};

struct Problem {
    smt::Terms& terms; ///< Solving adds to them. No binder may be open.
    std::vector<Unknown> unknowns;
    /// Each must hold for all values of its symbols, and of the functions that are not unknowns. An unknown
    /// may stand anywhere but in the body of a First.
    std::vector<Term> clauses;
};

/// For each unknown, a formula over its parameters.
using Solution = std::vector<Term>;

/// For each unknown, formulas over its parameters that all hold of it.
using Facts = std::vector<std::vector<Term>>;

/// A clause at one point.
struct Instance {
    size_t clause = 0;
    /// Of each symbol in the clause, and of each application of a function that is not an unknown.
    std::vector<std::pair<Term, Integer>> values;
    Term ground; ///< What the clause then says. It has only unknowns at constants in it.
};

} // namespace gradus::pcsp
