#pragma once

#include "instrument/plan.h"

namespace gradus::instrument {

/// Writes the constant from which the plug-in in plugin/ learns the user's names and scopes.
void write_description(const ir::Module& module, const Plan& plan, Code& out);

/// Writes the one from which it learns the sizes of the objects of static duration.
void write_statics(const ir::Module& module, Code& out);

} // namespace gradus::instrument
