#pragma once

#include "instrument/plan.h"

namespace gradus::instrument {

/// Writes the constant from which the plug-in in plugin/ learns the user's names and scopes.
void write_description(const ir::Module& module, const Plan& plan, Code& out);

} // namespace gradus::instrument
