// Turns a solved sketch into an input, and chooses all that no formula speaks of.
#pragma once

#include "pbt/inputs/draws.h"
#include "pbt/inputs/premises.h"
#include "pbt/inputs/sketch.h"

namespace gradus::pbt::inputs {

Input complete(const Sketch& sketch, const Store& store, const Premises& premises, const Guide& guide,
               Draws& draws);

} // namespace gradus::pbt::inputs
