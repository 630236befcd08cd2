#include "driver/lsp/header_context.h"

#include "driver/sources.h"
#include "frontend/frontend.h"

#include <set>

namespace gradus::driver::lsp {
namespace {

std::optional<ir::SourceFile> find_includer(const Document& header, const Documents& open) {
    const std::string name = header.path.filename().string() + '"';
    for (const auto& [uri, document] : open)
        if (document.path.extension() == ".c" && document.text.find(name) != std::string::npos)
            return ir::SourceFile{document.path, std::string(document.source())};
    std::error_code is_missing;
    std::set<std::filesystem::path> neighbours;
    for (const auto& entry : std::filesystem::directory_iterator(header.path.parent_path(), is_missing))
        if (entry.path().extension() == ".c" && entry.is_regular_file(is_missing))
            neighbours.insert(entry.path());
    ir::Diagnostics ignored;
    for (const std::filesystem::path& path : neighbours)
        if (auto source = frontend::load_source(path, ignored);
            source && source->text.find(name) != std::string::npos)
            return source;
    return std::nullopt;
}

/// A system header must be searched for, or an `#include_next` in it would not know where to go on.
std::string spelling_of(const frontend::Inclusion& inclusion) {
    const ir::Location& at = inclusion.directive;
    const std::string_view name = at.file->lines().at(at.line - 1).substr(at.column - 1);
    return name.starts_with('<') ? std::string(name.substr(1, name.find('>') - 1)) : inclusion.path;
}

} // namespace

Arguments context_of(const Document& header, const Documents& open, const Arguments& flags,
                     std::span<const ir::SourceFile> unsaved) {
    std::optional<ir::SourceFile> includer = find_includer(header, open);
    if (!includer)
        return {};
    // Only its directives matter, up to the one for the header.
    const size_t mention = includer->text.find(header.path.filename().string() + '"');
    includer->text.resize(std::min(includer->text.size(), includer->text.find('\n', mention)));
    ir::SourceFiles files;
    ir::Diagnostics ignored;
    std::vector<frontend::Inclusion> inclusions;
    frontend::read_module(std::move(*includer), flags, files, ignored, unsaved, nullptr, &inclusions);
    const auto own = std::ranges::find(inclusions, header.identity,
                                       [](const frontend::Inclusion& each) { return resolved(each.path); });
    if (own == inclusions.end())
        return {};
    Arguments context;
    ir::Location last;
    for (const frontend::Inclusion& each : std::span(inclusions.begin(), own))
        if (std::exchange(last, each.directive) != each.directive && each.directive != own->directive &&
            each.directive.file != nullptr)
            append(context, {"-include", spelling_of(each)});
    return context;
}

} // namespace gradus::driver::lsp
