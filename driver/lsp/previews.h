// Verifies a document, the edited function first, and tells what it has so far if that takes long.
#pragma once

#include "driver/lsp/reading.h"

#include <chrono>

namespace gradus::driver::lsp {

/// The verdicts so far.
struct Progress {
    ir::Verdicts verdicts;
    ir::Diagnostics diagnostics;
    std::vector<const ir::Function*> pending; ///< By rank.
};

/// The reading must have a module. The delay of the first preview counts from `start`.
Progress verify_with_previews(const Reading& reading, std::chrono::steady_clock::time_point start,
                              const std::function<void(const Progress&)>& show);

} // namespace gradus::driver::lsp
