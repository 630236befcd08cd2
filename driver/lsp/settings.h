#pragma once

#include "driver/lsp/text.h"
#include "driver/options.h"

namespace gradus::driver::lsp {

/// What the command line and the client have asked for.
struct Settings {
    Options options;
    Encoding encoding = Encoding::Utf16;
    bool takes_markdown = false;
    bool takes_versioned_edits = false;
    bool resolves_actions = false;
    bool applies_edits = false;
    bool refreshes_hints = false;

    [[nodiscard]] bool shows(Marks marks) const {
        return options.marks == marks || options.marks == Marks::All;
    }

    /// Takes the client's capabilities, and gives the server's.
    Json negotiate(const Json& client);
    /// Takes `marks` and `strict`. Throws ProtocolError for a value that means nothing.
    void configure(const Json& choices);
};

} // namespace gradus::driver::lsp
