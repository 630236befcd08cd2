// Which obligation a diagnostic is about. The two may come from different readings of a file.
#pragma once

#include "ir/diagnostic.h"
#include "ir/obligation.h"

namespace gradus::ir {

/// Whether it says that the obligation fails, or may.
bool accuses(const Diagnostic& diagnostic, const Obligation& obligation);

/// Whether it says that the solver or the model is not up to the obligation.
bool gives_up_on(const Diagnostic& diagnostic, const Obligation& obligation);

} // namespace gradus::ir
