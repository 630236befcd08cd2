#pragma once

#include "instrument/context.h"

namespace gradus::instrument {

/// Writes as C functions the predicates and spec functions that the context lists, and all that they reach.
/// Each gives 0 if it fails.
void write_definitions(Context& context, Code& out);

} // namespace gradus::instrument
