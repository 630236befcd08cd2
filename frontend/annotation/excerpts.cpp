#include "frontend/annotation/excerpts.h"

namespace gradus::frontend::annotation {
namespace {

/// With one space wherever the tokens do not touch.
std::string join(Span tokens) {
    std::string text;
    const Token* previous = nullptr;
    for (const Token& token : tokens) {
        if (previous != nullptr && (previous->location.line != token.location.line ||
                                    end_of(*previous).column != token.location.column))
            text += ' ';
        text += token.text;
        previous = &token;
    }
    return text;
}

} // namespace

ir::Location Excerpts::location(Span span) {
    ir::Location location = span.front().location;
    location.width = std::max(location.width, static_cast<unsigned>(source(span).size()));
    return location;
}

std::string Excerpts::text(Span span) {
    const std::string_view written = source(span);
    return written.empty() ? join(span) : join(tokenize(written, {}, dialect_));
}

/// Empty for a built-in annotation, which stands in no file.
std::string_view Excerpts::source(Span span) {
    const ir::SourceFile* file = span.front().location.file;
    if (file == nullptr)
        return {};
    const size_t begin = offset(span.front().location);
    return std::string_view(file->text).substr(begin, offset(end_of(span.back())) - begin);
}

size_t Excerpts::offset(const ir::Location& location) {
    std::vector<std::string_view>& lines = lines_[location.file];
    if (lines.empty())
        lines = location.file->lines();
    return lines.at(location.line - 1).data() - location.file->text.data() + location.column - 1;
}

} // namespace gradus::frontend::annotation
