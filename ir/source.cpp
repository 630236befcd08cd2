#include "ir/source.h"

#include <fmt/core.h>

namespace gradus::ir {

std::vector<std::string_view> SourceFile::lines() const {
    std::vector<std::string_view> all;
    for (std::string_view rest = text;;) {
        const size_t end = rest.find_first_of("\r\n");
        all.push_back(rest.substr(0, end));
        if (end == std::string_view::npos)
            return all;
        rest.remove_prefix(end + (rest.substr(end, 2) == "\r\n" ? 2 : 1));
    }
}

std::string to_string(const Location& location) {
    if (location.file == nullptr)
        return "<built-in>";
    return fmt::format("{}:{}:{}", location.file->path, location.line, location.column);
}

} // namespace gradus::ir
