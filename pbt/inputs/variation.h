// Makes a guide to the neighbours of an input.
#pragma once

#include "pbt/inputs/generator.h"

namespace gradus::pbt::inputs {

/// One text gains or loses a piece, or else some cells are left out, which the generator chooses anew.
Input varied(Input input, const Premises& premises, const Recipe& recipe, Dice& dice);

} // namespace gradus::pbt::inputs
