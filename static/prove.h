#pragma once

#include "static/failure.h"

namespace gradus::verifier {

/// Proves the goal, if need be from what the instances in the heap imply.
[[nodiscard]] Outcome prove(Context& context, const Heap& heap, Term goal, Stakes stakes);

} // namespace gradus::verifier
