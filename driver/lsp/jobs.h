// What workers do. Each reads its document anew, and leaves the rest to the cache.
#pragma once

#include "driver/lsp/dependencies.h"
#include "driver/lsp/worker.h"
#include "driver/lsp/workspace.h"

namespace gradus::driver::lsp {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Flags, words, problem, stamp)

/// All that is shown of a document without being asked for.
struct Findings {
    bool is_final = true; ///< If not, some functions are still being verified.
    Json::array_t diagnostics, marks, inlay_hints;
    std::map<std::string, Json::array_t> in_headers; ///< Diagnostics, by URI.
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Findings, is_final, diagnostics, marks, inlay_hints, in_headers)

/// Sends `{"flags": Flags}`, `{"dependencies": Dependencies}`, and then `{"findings": Findings}` until they
/// are final.
void check(const Workspace& workspace, const Document& document, const Send& send);

Json hover(const Workspace& workspace, const Document& document, Position position);

/// `context` is the request's.
Json code_actions(const Workspace& workspace, const Document& document, Range range, const Json& context);

/// A WorkspaceEdit, or null if nothing is found.
Json inferred_edit(const Workspace& workspace, const Document& document, const std::string& function);

} // namespace gradus::driver::lsp
