// `gradus verify --counterexamples`: static errors as programs that fail the same check.
#pragma once

#include "driver/options.h"
#include "ir/diagnostic.h"

namespace gradus::driver {

/// Adds a note to each error of an obligation: how to replay it, or why there is no such program.
void write_counterexamples(const Options& options, ir::Diagnostics& diagnostics);

} // namespace gradus::driver
