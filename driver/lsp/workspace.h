#pragma once

#include "driver/lsp/documents.h"
#include "driver/lsp/settings.h"
#include "static/cache/cache.h"

namespace gradus::driver::lsp {

/// All that a worker starts from. It sees this as it was at the fork.
struct Workspace {
    Settings settings;
    Documents documents;
    verifier::Cache& cache;
};

} // namespace gradus::driver::lsp
