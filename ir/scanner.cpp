#include "ir/scanner.h"

namespace gradus::ir {

std::optional<size_t> Scanner::block_comment_length(bool nests) const {
    size_t length = 2;
    for (size_t depth = 1; depth > 0;) {
        if (length >= rest_.size())
            return std::nullopt;
        const std::string_view pair = rest_.substr(length, 2);
        const bool opens = nests && pair == "/*";
        const bool closes = pair == "*/";
        depth = depth + (opens ? 1 : 0) - (closes ? 1 : 0);
        length += opens || closes ? 2 : 1;
    }
    return length;
}

std::string_view Scanner::take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    for (size_t i = 0; i < taken.size(); ++i) {
        const bool ends_line = taken[i] == '\n' || (taken[i] == '\r' && at(i + 1) != '\n');
        here_.line += ends_line ? 1 : 0;
        here_.column = ends_line ? 1 : here_.column + 1;
    }
    rest_.remove_prefix(taken.size());
    return taken;
}

} // namespace gradus::ir
