// Positions as an editor counts them, and offsets in UTF-8 text.
#pragma once

#include "driver/lsp/protocol.h"

namespace gradus::driver::lsp {

/// The units of `Position::character`.
enum class Encoding { Utf8, Utf16, Utf32 };

struct Position {
    size_t line = 0, character = 0; ///< From 0.

    auto operator<=>(const Position&) const = default;
};

struct Range {
    Position start, end;
};

void to_json(Json& json, const Position& position);
void to_json(Json& json, const Range& range);
void from_json(const Json& json, Position& position);
void from_json(const Json& json, Range& range);

/// In bytes, of the first character. A byte that begins none counts as one.
size_t character_size(std::string_view text);

size_t units_in(std::string_view text, Encoding encoding);

class Lines {
public:
    /// The text must outlive it.
    Lines(std::string_view text, Encoding encoding);

    /// A position past the end of its line, or of the text, means that end.
    [[nodiscard]] size_t offset_of(Position position) const;
    [[nodiscard]] Position position_of(size_t offset) const;
    /// Without its line break. One past the last is empty, and at the end of the text.
    [[nodiscard]] std::string_view line(size_t number) const;
    [[nodiscard]] size_t start_of(size_t line) const {
        return line < starts_.size() ? starts_[line] : text_.size();
    }

private:
    std::string_view text_;
    Encoding encoding_;
    std::vector<size_t> starts_;
};

} // namespace gradus::driver::lsp
