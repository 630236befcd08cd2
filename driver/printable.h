// Arbitrary bytes as text that is safe to show on a terminal.
#pragma once

#include <string>
#include <string_view>

namespace gradus::driver {

/// UTF-8 in which tabs are spaces, control characters are `<U+001B>` and stray bytes are `<FF>`.
struct Printable {
    std::string text;
    size_t width = 0; ///< In terminal columns.

    Printable() = default;
    explicit Printable(std::string_view bytes) { append(bytes); }

    void append(std::string_view bytes);
};

} // namespace gradus::driver
