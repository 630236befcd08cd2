// What the lexers of all the input languages share.
#pragma once

#include "ir/source.h"

#include <optional>

namespace gradus::ir {

/// Thrown by a reader that stops at its first error.
struct ReadError {
    Location location;
    std::string message;
};

/// The text that is still to be read, and where it starts. A line ends in LF, CR or both.
class Scanner {
public:
    Scanner(std::string_view text, const Location& start) : rest_(text), here_(start) {}
    explicit Scanner(const SourceFile& file) : Scanner(file.text, {&file, 1, 1}) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }
    /// Without the line break.
    [[nodiscard]] std::string_view rest_of_line() const {
        return rest_.substr(0, rest_.find_first_of("\r\n"));
    }
    /// It is 0 past the end.
    [[nodiscard]] char at(size_t offset) const { return offset < rest_.size() ? rest_[offset] : '\0'; }
    /// Of the next `width` bytes.
    [[nodiscard]] Location here(size_t width = 1) const {
        return {here_.file, here_.line, here_.column, static_cast<unsigned>(width)};
    }

    /// Of the block comment that starts here. Nothing if it never ends.
    [[nodiscard]] std::optional<size_t> block_comment_length(bool nests) const;

    /// Moves past that many bytes, or as many as there are, and gives them.
    std::string_view take(size_t length);

private:
    std::string_view rest_;
    Location here_;
};

} // namespace gradus::ir
