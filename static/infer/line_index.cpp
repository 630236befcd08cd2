#include "static/infer/line_index.h"

namespace gradus::infer {

std::string_view LineIndex::line_of(const ir::Location& location) {
    std::vector<std::string_view>& lines = lines_[location.file];
    if (lines.empty())
        lines = location.file->lines();
    return lines.at(location.line - 1);
}

size_t LineIndex::offset_of(const ir::Location& location) {
    return static_cast<size_t>(line_of(location).data() - location.file->text.data()) + location.column - 1;
}

} // namespace gradus::infer
