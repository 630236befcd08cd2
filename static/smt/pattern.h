// Solves the operands in a body for its variable.
#pragma once

#include "static/smt/term.h"

namespace gradus::smt {

/// An operand in a body that is `factor * variable + rest`: of an application or of a comparison.
struct Pattern {
    Term whole;
    size_t operand;
    Term factor, rest;
    bool has_inner_variables; ///< They are left out of `rest`.
};

/// A value for a variable.
struct Candidate {
    Term value;
    unsigned generation;
    bool is_rounded = false; ///< Division makes the solver's work harder, so others are tried first.
};

std::vector<Pattern> patterns_in(Term body, Term variable);

/// Adds the values of the variable at which the pattern may be `wanted`.
void solve(const Pattern& pattern, Term wanted, unsigned generation, std::vector<Candidate>& candidates);

/// Whether `read` applies the function that the pattern is an argument of.
bool is_read_of(const Pattern& pattern, Term read);

/// Values of the binder at which a part of the terms that has it may equal one that does not: the same read,
/// or the other side of a comparison.
std::vector<Term> likely_values(Term binder, std::span<const Term> terms);

} // namespace gradus::smt
