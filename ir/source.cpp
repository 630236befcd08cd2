#include "ir/source.h"

#include <fmt/core.h>

namespace gradus::ir {

std::string_view SourceFile::line(unsigned number) const {
    std::string_view rest = text;
    for (;; --number) {
        const size_t end = rest.find_first_of("\r\n");
        if (number <= 1)
            return rest.substr(0, end);
        if (end == std::string_view::npos)
            return {};
        rest.remove_prefix(end + (rest.substr(end, 2) == "\r\n" ? 2 : 1));
    }
}

std::string to_string(const Location& location) {
    if (location.file == nullptr)
        return "<built-in>";
    return fmt::format("{}:{}:{}", location.file->path, location.line, location.column);
}

} // namespace gradus::ir
