#include "driver/lsp/presentation.h"

#include "driver/places.h"
#include "driver/sources.h"

#include <fmt/core.h>

namespace gradus::driver::lsp {
namespace {

std::string place_text(const ir::Location& location, const ir::Location& seen_from) {
    // The built-in contracts stand in a file with a name like "<C library>".
    if (location.file == nullptr || location.file->path.starts_with('<'))
        return "";
    return location.file == seen_from.file
               ? fmt::format("line {}: ", location.line)
               : fmt::format("{}:{}: ", std::filesystem::path(location.file->path).filename().string(),
                             location.line);
}

} // namespace

std::string note_text(const ir::Note& note, const ir::Location& place) {
    using Kind = ir::Note::Kind;
    const char* label = note.kind == Kind::Hint             ? "hint: "
                        : note.kind == Kind::Counterexample ? "counterexample: "
                                                            : "";
    return place_text(note.location, place) + label + note.message;
}

Json plain_diagnostic(Range range, DiagnosticSeverity severity, std::string_view code, std::string message) {
    return {{"range", range},
            {"severity", severity},
            {"code", code},
            {"source", "gradus"},
            {"message", std::move(message)}};
}

const Presenter::File& Presenter::file_of(const ir::Location& location) {
    if (const auto known = files_.find(location.file); known != files_.end())
        return known->second;
    const Encoding encoding = reading_.workspace.settings.encoding;
    const std::filesystem::path identity = resolved(location.file->path);
    File file{Lines(location.file->text, encoding)};
    for (const auto& [uri, document] : reading_.workspace.documents)
        if (reading_.is_here(location) ? uri == reading_.document.uri : document.identity == identity)
            file.open = &document;
    std::error_code is_missing;
    if (file.open != nullptr) {
        file.uri = file.open->uri;
        file.mark_units = units_in(
            file.open->text.substr(0, file.open->text.size() - file.open->source().size()), encoding);
    } else if (std::filesystem::exists(identity, is_missing)) {
        file.uri = to_uri(identity);
    }
    return files_.emplace(location.file, std::move(file)).first->second;
}

std::string Presenter::uri_at(const ir::Location& location) {
    return location.file != nullptr ? file_of(location).uri : "";
}

ir::Location Presenter::location_at(Position position) {
    const ir::SourceFile& source = reading_.files.front();
    const File& file = file_of({&source});
    position.character -= position.line == 0 ? std::min(position.character, file.mark_units) : 0;
    return {&source, static_cast<unsigned>(position.line) + 1,
            static_cast<unsigned>(file.lines.offset_of(position) - file.lines.start_of(position.line)) + 1};
}

Position Presenter::position_of(const ir::Location& location, size_t bytes_on) {
    const File& file = file_of(location);
    Position position =
        file.lines.position_of(file.lines.start_of(location.line - 1) + location.column - 1 + bytes_on);
    position.character += position.line == 0 ? file.mark_units : 0;
    return position;
}

Position Presenter::end_of_line(const ir::Location& location) {
    return position_of({location.file, location.line, 1},
                       file_of(location).lines.line(location.line - 1).size());
}

Range Presenter::range_of(const ir::Location& location) {
    const Position limit = end_of_line(location);
    return {std::min(position_of(location, 0), limit),
            std::min(position_of(location, location.width), limit)};
}

ir::Location Presenter::anchor_of(const ir::Diagnostic& diagnostic) const {
    if (reading_.is_here(diagnostic.location))
        return diagnostic.location;
    for (const ir::Note& note : diagnostic.notes)
        if (reading_.is_here(note.location))
            return note.location;
    for (const frontend::Inclusion& inclusion : reading_.inclusions)
        if (diagnostic.location.file != nullptr && inclusion.path == diagnostic.location.file->path &&
            reading_.is_here(inclusion.directive))
            return inclusion.directive;
    return {&reading_.files.front(), 1, 1};
}

Json Presenter::diagnostic(const ir::Diagnostic& diagnostic, const ir::Location& place) {
    std::string message = diagnostic.message;
    std::vector<ir::Note> notes = diagnostic.notes;
    if (diagnostic.location != place && diagnostic.location.file != nullptr)
        message = place_text(diagnostic.location, place) + message;
    for (const ir::Note& note : notes)
        message += "\n" + note_text(note, place);
    if (diagnostic.location != place)
        notes.insert(notes.begin(), {.message = diagnostic.message, .location = diagnostic.location});

    const DiagnosticSeverity severity = diagnostic.severity == ir::Severity::Error ? DiagnosticSeverity::Error
                                        : diagnostic.severity == ir::Severity::Warning
                                            ? DiagnosticSeverity::Warning
                                            : DiagnosticSeverity::Information;
    Json shown = plain_diagnostic(range_of(place), severity, diagnostic.id, std::move(message));
    for (const ir::Note& note : notes)
        if (const std::string uri = uri_at(note.location); !uri.empty())
            shown["relatedInformation"].push_back(
                {{"location", {{"uri", uri}, {"range", range_of(note.location)}}},
                 {"message", note.message}});
    return shown;
}

Json Presenter::edit(const std::vector<ir::Replacement>& replacements) {
    Json changes = Json::object();
    std::map<std::string, Json> versions;
    for (const auto& [location, text] : replacements) {
        const File& file = file_of(location);
        changes[file.uri].push_back(
            {{"range", Range{position_of(location, 0), position_of(location, location.width)}},
             {"newText", text}});
        versions[file.uri] = file.open != nullptr ? file.open->version : Json();
    }
    if (!reading_.workspace.settings.takes_versioned_edits)
        return {{"changes", changes}};
    Json documents = Json::array();
    for (const auto& [uri, version] : versions)
        documents.push_back(
            {{"textDocument", {{"uri", uri}, {"version", version}}}, {"edits", changes[uri]}});
    return {{"documentChanges", documents}};
}

} // namespace gradus::driver::lsp
