#pragma once

#include "pbt/dice.h"
#include "pbt/generate/grammar.h"
#include "pbt/mutant.h"

namespace gradus::pbt {

/// A small heap program with contracts, in C or C0, and inputs for it.
///
/// Each function has the parameters `k` and `x`, which come from the input. The run with `k == 0` is meant to
/// pass. Whatever may break a rule stands under a test of `k`, so that one program tries several faults, and
/// a `?` excuses it, so that the program is accepted.
Mutant generate_heap_program(Dice& dice);

/// A C program from the rule `root`, with many inputs from the rule `input`.
Mutant generate_from(const Grammar& shapes, const std::string& root, Dice& dice);

/// A program in C0 from the rule `closed`. It has no input.
Mutant generate_closed(const Grammar& shapes, Dice& dice);

} // namespace gradus::pbt
