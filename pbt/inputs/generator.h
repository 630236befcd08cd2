// Inputs that satisfy a function's `requires`, but for what the solver only approximates. Whoever makes the
// call has to check it.
#pragma once

#include "pbt/dice.h"
#include "pbt/inputs/premises.h"
#include "pbt/inputs/sketch.h"

namespace gradus::pbt::inputs {

struct Recipe {
    unsigned size = 0;        ///< About the most nodes, elements and magnitude.
    bool may_be_wild = false; ///< Some numbers are large, or at the ends of their range.
    Guide guide;
};

struct Generated {
    std::optional<Input> input;
    const ir::Conjunct* obstacle = nullptr; ///< Without an input: one that could not be met, if it is known.
    uint64_t effort = 0;
};

/// One attempt, with a bounded effort.
Generated generate(const Premises& premises, const Recipe& recipe, Dice& dice);

/// Why no input can be made for the function at all; empty if it is worth trying.
std::string hindrance(const Premises& premises);

} // namespace gradus::pbt::inputs
