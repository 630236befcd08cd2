#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace gradus::ir {

struct SourceFile {
    std::string path; ///< As the user or an #include spelled it.
    std::string text; ///< Without a byte-order mark.

    /// All the lines, without their line breaks.
    [[nodiscard]] std::vector<std::string_view> lines() const;
};

/// Keeps files alive, at fixed addresses, for the locations that point to them.
using SourceFiles = std::deque<SourceFile>;

struct Location {
    const SourceFile* file = nullptr; ///< Null for no place at all.
    unsigned line = 0;
    unsigned column = 0; ///< In bytes, from 1.
    unsigned width = 1;  ///< Bytes to underline; may run past the end of the line.

    bool operator==(const Location&) const = default;
};

/// `FILE:LINE:COLUMN`.
std::string to_string(const Location& location);

} // namespace gradus::ir
