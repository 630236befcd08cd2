#pragma once

#include "static/context.h"

namespace gradus::verifier {

/// Widens `state` to cover `other`, which reached the same place by another way.
void join(Context& context, State& state, const State& other);

} // namespace gradus::verifier
