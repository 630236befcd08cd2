// The input of `main`, whose caller is the system.
#pragma once

#include "pbt/inputs/generator.h"

namespace gradus::pbt::inputs {

/// `argc`, and an `argv` of small numbers.
Input command_line(const ir::Function& main, const Recipe& recipe, Dice& dice);

} // namespace gradus::pbt::inputs
