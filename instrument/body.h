#pragma once

#include "instrument/context.h"

namespace gradus::instrument {

/// Writes a function's body, under the name of its direct entry.
void write_body(Context& context, Code& out, const ir::Function& function);

} // namespace gradus::instrument
