#pragma once

#include "pbt/source/outline.h"

namespace gradus::pbt {

/// What like operators or commas separate, at any depth of the bodies, annotations and macros.
std::vector<std::vector<Span>> operand_lists(const Outline& outline);

} // namespace gradus::pbt
