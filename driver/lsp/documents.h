// The files that the editor has open, as it has them.
#pragma once

#include "driver/lsp/flags.h"
#include "driver/lsp/text.h"

#include <map>

namespace gradus::driver::lsp {

struct Document {
    std::string uri;
    std::filesystem::path path;
    std::filesystem::path identity; ///< The same for every spelling of the path.
    std::string text;
    Json version;
    std::optional<size_t> edited_line; ///< From 0.
    Flags flags;                       ///< As they last were.

    /// From a TextDocumentItem.
    static Document opened(const Json& item);

    /// Applies all the changes, or throws and applies none.
    void change(const Json& changes, Encoding encoding);

    /// Without a byte-order mark.
    [[nodiscard]] std::string_view source() const;
    /// Editors give C++ to the servers for C.
    [[nodiscard]] bool is_cpp() const;
};

using Documents = std::map<std::string, Document>; ///< By URI.

/// Empty unless it names a file.
std::filesystem::path path_of(std::string_view uri);

} // namespace gradus::driver::lsp
