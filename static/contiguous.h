#pragma once

#include "ir/formula.h"

namespace gradus::verifier {

/// Whether a part of the body names just `a[i]` or `a[i + e]`, so that all its values name one range.
bool is_contiguous(const ir::Part::Each& each, const ir::Part& part);

} // namespace gradus::verifier
