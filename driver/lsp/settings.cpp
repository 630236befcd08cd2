#include "driver/lsp/settings.h"

namespace gradus::driver::lsp {
namespace {

bool lists(const Json& list, const char* item) {
    return list.is_array() && std::ranges::find(list, Json(item)) != list.end();
}

} // namespace

Json Settings::negotiate(const Json& client) {
    const auto has = [&](const char* capability) { return lookup(client, capability) == true; };
    takes_markdown = lists(lookup(client, "/textDocument/hover/contentFormat"), "markdown");
    takes_versioned_edits = has("/workspace/workspaceEdit/documentChanges");
    resolves_actions = has("/textDocument/codeAction/dataSupport") &&
                       lists(lookup(client, "/textDocument/codeAction/resolveSupport/properties"), "edit");
    applies_edits = has("/workspace/applyEdit");
    refreshes_hints = has("/workspace/inlayHint/refreshSupport");

    // The client lists the one that it likes best first.
    const std::array<Json, 3> encodings = {"utf-8", "utf-16", "utf-32"};
    const Json& offered = lookup(client, "/general/positionEncodings");
    if (const auto first = std::ranges::find_first_of(offered, encodings); first != offered.end())
        encoding = static_cast<Encoding>(std::ranges::find(encodings, *first) - encodings.begin());

    constexpr int incremental = 2;
    return {
        {"positionEncoding", encodings.at(static_cast<size_t>(encoding))},
        {"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
        {"hoverProvider", true},
        {"inlayHintProvider", true},
        {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix"})}, {"resolveProvider", true}}},
        {"executeCommandProvider", {{"commands", Json::array({infer_command_name})}}}};
}

void Settings::configure(const Json& choices) {
    if (const Json& strict = lookup(choices, "/strict"); strict.is_boolean())
        options.strict = strict;
    const Json& marks = lookup(choices, "/marks");
    if (marks.is_null())
        return;
    for (const auto& [name, value] : mark_names()) {
        if (marks == name || (marks == true && value == Marks::All) ||
            (marks == false && value == Marks::None)) {
            options.marks = value;
            return;
        }
    }
    throw ProtocolError(ErrorCode::InvalidParams, "'marks' must be all, diagnostics, inlay or none");
}

} // namespace gradus::driver::lsp
