#include "static/inspect/corrections.h"

#include "static/infer/line_index.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::inspect {
namespace {

std::string title_of(const std::vector<ir::Replacement>& edits) {
    infer::LineIndex lines;
    std::string title;
    for (const auto& [location, text] : edits) {
        const std::string old = location.file->text.substr(lines.offset_of(location), location.width);
        const size_t first = text.find_first_not_of(' ');
        const std::string shown =
            first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
        title +=
            (title.empty() ? "" : ", ") + (old.empty()    ? fmt::format("insert '{}'", shown)
                                           : text.empty() ? fmt::format("remove '{}'", old)
                                                          : fmt::format("change '{}' to '{}'", old, shown));
    }
    title[0] = static_cast<char>(std::toupper(title[0]));
    return title;
}

} // namespace

std::optional<Fix> suggested_fix(const ir::Diagnostic& diagnostic, const ir::Diagnostics& all,
                                 const infer::Reader& read) {
    const auto texts = edited_files(diagnostic.fix);
    if (diagnostic.fix.empty() || !texts)
        return std::nullopt;
    ir::SourceFiles files;
    ir::Diagnostics after;
    read(*texts, files, after);
    const ir::Replacement& last = diagnostic.fix.back();
    const auto is_its_fault = [&](const ir::Diagnostic& each) {
        const ir::Location& at = each.location;
        if (at.file == nullptr || at.file->path != last.location.file->path || at.line != last.location.line)
            return false;
        const bool is_later = at.column >= last.location.column + std::max<size_t>(last.text.size(), 1);
        if (!is_later && at.column >= diagnostic.fix.front().location.column)
            return true;
        // A clause is given up at its first error, so mending that may show another.
        const bool was_hidden = !each.fix.empty() || (is_later && each.id == "annotation");
        const auto is_same = [&](const ir::Diagnostic& old) {
            return &old != &diagnostic && old.message == each.message;
        };
        return !was_hidden && std::ranges::none_of(all, is_same);
    };
    if (std::ranges::any_of(after, is_its_fault))
        return std::nullopt;
    return Fix{title_of(diagnostic.fix), diagnostic.fix, diagnostic.location};
}

} // namespace gradus::inspect
