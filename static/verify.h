#pragma once

#include "ir/diagnostic.h"
#include "ir/program.h"

#include <optional>
#include <string>

namespace gradus::verifier {

struct Options {
    bool strict = false; ///< Every remaining check is an error, and has the status Failed.
    /// Verify only the function with this source name, and the predicates. Other obligations stay Checked.
    std::optional<std::string> function;
    unsigned jobs = 1; ///< Threads. The result does not depend on it.
};

struct Result {
    ir::Verdicts verdicts;
    ir::Diagnostics diagnostics; ///< In source order. It has an error if any obligation is Failed.
};

/// Proves what it can of the module's obligations.
Result verify(const ir::Module& module, const Options& options);

} // namespace gradus::verifier
