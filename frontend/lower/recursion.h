#pragma once

#include "ir/program.h"

namespace gradus::frontend {

/// Sets Call::decreases on each call that lies on a cycle of direct calls.
void add_recursion_obligations(ir::Module& module);

} // namespace gradus::frontend
