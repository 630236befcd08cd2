// Locations, diagnostics and edits in the protocol's terms, and back.
#pragma once

#include "driver/lsp/reading.h"

namespace gradus::driver::lsp {

class Presenter {
public:
    explicit Presenter(const Reading& reading) : reading_(reading) {}

    /// Of a position in the document.
    ir::Location location_at(Position position);
    /// It ends with its first line, at the latest.
    Range range_of(const ir::Location& location);
    Position end_of_line(const ir::Location& location);
    /// Empty if it lies in no file that the user can open.
    std::string uri_at(const ir::Location& location);

    /// Where the document shows a diagnostic: its own place, or else the nearest thing to it.
    ir::Location anchor_of(const ir::Diagnostic& diagnostic) const;
    /// As it is shown at `place`, which may be in another file than its own.
    Json diagnostic(const ir::Diagnostic& diagnostic, const ir::Location& place);
    /// A WorkspaceEdit.
    Json edit(const std::vector<ir::Replacement>& replacements);

private:
    struct File {
        Lines lines;
        std::string uri;
        const Document* open = nullptr;
        size_t mark_units = 0; ///< Of the editor's byte-order mark.
    };

    const File& file_of(const ir::Location& location);
    Position position_of(const ir::Location& location, size_t bytes_on);

    const Reading& reading_;
    std::map<const ir::SourceFile*, File> files_;
};

/// A note on one line, with its place as seen from `place`.
std::string note_text(const ir::Note& note, const ir::Location& place);

Json plain_diagnostic(Range range, DiagnosticSeverity severity, std::string_view code, std::string message);

} // namespace gradus::driver::lsp
