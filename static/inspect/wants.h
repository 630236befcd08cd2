#pragma once

#include "static/inspect/inspect.h"
#include "static/inspect/names.h"

namespace gradus::inspect {

/// Conjuncts in these names, any one of which may avoid the miss; the likeliest first. The run must be at its
/// moment. `named` is what their clause holds already.
std::vector<Want> wants_of(const Run& run, const Miss& miss, const Names& names, const verifier::Heap& named);

} // namespace gradus::inspect
