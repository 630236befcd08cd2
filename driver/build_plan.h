// What each mode compiles and links.
#pragma once

#include "driver/analysis.h"
#include "driver/toolchain.h"
#include "instrument/instrument.h"

namespace gradus::driver {

/// What Clang needs to compile the program's sources, after the user's own flags.
Arguments generated_flags(const instrument::CheckedProgram& program);

/// The sources as they are, with no check.
BuildPlan plain_plan(const Inputs& inputs);

/// A check for each obligation that the units' verdicts leave.
BuildPlan checked_plan(const Inputs& inputs, std::span<const Unit> units, bool is_profiled = false);
BuildPlan checked_plan(const Inputs& inputs, const std::vector<instrument::Unit>& units);

} // namespace gradus::driver
