// Asks the solver whether a formula is valid, with more effort and deeper unfolding in each round.
#pragma once

#include "prob/expectation/list_arguments.h"

namespace gradus::heyvl {

enum class Decision {
    Valid,
    Invalid,     ///< The solver holds a counterexample.
    Unspecified, ///< It holds one that needs a division by zero, or a read out of range.
    Undecided,
};

/// With `is_quick`, it gives up after the first round.
Decision decide(Term formula, Theory& theory, ListArguments& lists, logic::Solver& solver, bool is_quick);

/// Whether a short search shows that the facts behind a proof of the formula cannot all hold.
bool is_contradictory(Term formula, Theory& theory, logic::Solver& solver);

} // namespace gradus::heyvl
