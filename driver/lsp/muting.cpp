#include "driver/lsp/muting.h"

namespace gradus::driver::lsp {

std::optional<Document> with_faults_muted(const Reading& reading, std::set<size_t>& lines) {
    const std::string_view source = reading.document.source();
    const Lines index(source, Encoding::Utf8);
    Document muted = reading.document;
    for (const ir::Diagnostic& each : reading.diagnostics) {
        if (each.severity != ir::Severity::Error)
            continue;
        if (each.id != "annotation" || !reading.is_here(each.location))
            return std::nullopt;
        const size_t fault = index.offset_of({each.location.line - 1, each.location.column - 1});
        // Adding 1 makes 0 of what is not found.
        const size_t opening = std::max(source.rfind("//@", fault) + 1, source.rfind("/*@", fault) + 1);
        if (opening == 0)
            return std::nullopt;
        muted.text[muted.text.size() - source.size() + opening + 1] = ' ';
        lines.insert(index.position_of(opening).line + 1);
    }
    return muted.text != reading.document.text ? std::optional(std::move(muted)) : std::nullopt;
}

} // namespace gradus::driver::lsp
