#pragma once

#include "ir/diagnostic.h"

#include <algorithm>

namespace gradus::ir {

/// Null if there is none.
inline const Diagnostic* first_error(const Diagnostics& diagnostics) {
    const auto error = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
    return error != diagnostics.end() ? &*error : nullptr;
}

[[nodiscard]] inline bool has_error(const Diagnostics& diagnostics) {
    return first_error(diagnostics) != nullptr;
}

} // namespace gradus::ir
