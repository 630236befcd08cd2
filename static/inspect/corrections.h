// The edits that the front end suggests, tried on a copy of the text.
#pragma once

#include "static/infer/infer.h"
#include "static/inspect/edits.h"

namespace gradus::inspect {

/// The fix that comes with a diagnostic of reading, which is one of `all`, unless it only brings another.
std::optional<Fix> suggested_fix(const ir::Diagnostic& diagnostic, const ir::Diagnostics& all,
                                 const infer::Reader& read);

} // namespace gradus::inspect
