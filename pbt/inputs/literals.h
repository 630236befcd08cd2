// Numbers and texts as a reproducer spells them.
#pragma once

#include "pbt/inputs/reproducer.h"

namespace gradus::pbt::inputs {

std::string integer_literal(Number value, const Slot& slot, Style style);
/// With the fewest digits that give the value.
std::string real_literal(double value, const Slot& slot);

/// Whether a person would rather see the bytes as a string literal than as numbers.
bool reads_as_text(const std::string& bytes);

} // namespace gradus::pbt::inputs
