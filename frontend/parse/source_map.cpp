#include "frontend/parse/source_map.h"

#include "frontend/input_file.h"
#include "frontend/one_line.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace gradus::frontend {

const SourceMap::File& SourceMap::file(clang::FileID id) {
    const auto [entry, is_new] = known_.try_emplace(id);
    File& known = entry->second;
    if (is_new && id == manager_.getMainFileID()) {
        known.file = &main_file_;
    } else if (const auto header = manager_.getFileEntryRefForID(id); is_new && header) {
        llvm::StringRef text = manager_.getBufferData(id);
        known.skipped = text.consume_front(byte_order_mark) ? byte_order_mark.size() : 0;
        known.file =
            &files_.emplace_back(ir::SourceFile{.path = header->getName().str(), .text = text.str()});
    }
    return known;
}

clang::CharSourceRange SourceMap::bytes_of(clang::SourceRange tokens) const {
    const auto in_file = [&](clang::CharSourceRange range) {
        return clang::Lexer::makeFileCharRange(range, manager_, language_);
    };
    clang::CharSourceRange bytes = in_file(clang::CharSourceRange::getTokenRange(tokens));
    if (bytes.isInvalid())
        bytes = in_file(manager_.getExpansionRange(tokens));
    if (bytes.isInvalid()) // It ends in another file.
        bytes = in_file(manager_.getExpansionRange(tokens.getBegin()));
    return bytes;
}

ir::Location SourceMap::locate(clang::SourceRange tokens) {
    if (tokens.isInvalid())
        return {};
    const clang::CharSourceRange bytes = bytes_of(tokens);
    return locate_bytes(bytes.getBegin(), bytes.getEnd());
}

ir::Location SourceMap::locate_bytes(clang::SourceLocation begin, clang::SourceLocation end) {
    if (begin.isInvalid())
        return {};
    const auto [id, offset] = manager_.getDecomposedLoc(begin);
    const File& known = file(id);
    if (known.file == nullptr)
        return {};
    const unsigned line = manager_.getLineNumber(id, offset);
    // Clang's own column takes time in proportion to the length of a last line.
    const unsigned line_start =
        line == 1 ? known.skipped : manager_.getFileOffset(manager_.translateLineCol(id, line, 1));
    return {.file = known.file,
            .line = line,
            .column = offset - line_start + 1,
            .width = std::max(1U, manager_.getFileOffset(end) - offset)};
}

std::string_view SourceMap::text(clang::SourceLocation begin, clang::SourceLocation end) {
    const auto [id, offset] = manager_.getDecomposedLoc(begin);
    const File& known = file(id);
    if (known.file == nullptr)
        return {};
    return std::string_view(known.file->text)
        .substr(offset - known.skipped, manager_.getFileOffset(end) - offset);
}

Site SourceMap::site(clang::SourceRange tokens) {
    const clang::CharSourceRange bytes = tokens.isValid() ? bytes_of(tokens) : clang::CharSourceRange();
    if (bytes.isInvalid())
        return {};
    return {locate_bytes(bytes.getBegin(), bytes.getEnd()), one_line(text(bytes.getBegin(), bytes.getEnd()))};
}

std::vector<Inclusion> SourceMap::inclusions() {
    std::vector<Inclusion> found;
    for (unsigned index = 0; index < manager_.local_sloc_entry_size(); ++index) {
        const clang::SrcMgr::SLocEntry& entry = manager_.getLocalSLocEntry(index);
        if (!entry.isFile() || entry.getFile().getIncludeLoc().isInvalid())
            continue;
        clang::SourceLocation from = entry.getFile().getIncludeLoc();
        while (from.isValid() && !manager_.isWrittenInMainFile(from))
            from = manager_.getIncludeLoc(manager_.getFileID(from));
        found.push_back({entry.getFile().getName().str(), locate(from)});
    }
    return found;
}

bool SourceMap::is_in_system_header(clang::SourceLocation location) const {
    return manager_.isInSystemHeader(location);
}

bool SourceMap::is_written_before(clang::SourceLocation token, clang::SourceLocation place) const {
    const clang::SourceLocation written = manager_.getFileLoc(token);
    return manager_.isWrittenInSameFile(written, place) && written < place;
}

} // namespace gradus::frontend
