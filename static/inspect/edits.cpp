#include "static/inspect/edits.h"

#include "static/infer/line_index.h"

#include <algorithm>

namespace gradus::inspect {

ir::Location insertion_point(const ir::SourceFile& file, size_t offset) {
    const std::vector<std::string_view> lines = file.lines();
    const char* point = file.text.data() + offset;
    const auto next =
        std::ranges::upper_bound(lines, point, {}, [](std::string_view line) { return line.data(); });
    return {&file, static_cast<unsigned>(next - lines.begin()),
            static_cast<unsigned>(point - next[-1].data()) + 1, 0};
}

std::optional<std::vector<ir::SourceFile>> edited_files(const Edits& edits) {
    if (std::ranges::any_of(edits, [](const ir::Replacement& edit) { return edit.location.file == nullptr; }))
        return std::nullopt;
    infer::LineIndex lines;
    std::map<std::string, std::multimap<size_t, const ir::Replacement*>> by_path;
    for (const ir::Replacement& edit : edits)
        by_path[edit.location.file->path].emplace(lines.offset_of(edit.location), &edit);
    std::vector<ir::SourceFile> files;
    for (const auto& [path, of_file] : by_path) {
        const std::string_view before = of_file.begin()->second->location.file->text;
        std::string& after = files.emplace_back(ir::SourceFile{path}).text;
        size_t copied = 0;
        for (const auto& [offset, edit] : of_file) {
            if (offset < copied || offset + edit->location.width > before.size())
                return std::nullopt;
            after.append(before.substr(copied, offset - copied)).append(edit->text);
            copied = offset + edit->location.width;
        }
        after += before.substr(copied);
    }
    return files;
}

} // namespace gradus::inspect
