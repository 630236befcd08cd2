// Source text as tokens, before preprocessing, and changes to it.
#pragma once

#include "ir/program.h"

#include <string>
#include <string_view>
#include <vector>

namespace gradus::pbt {

/// Bytes of a text; half-open.
struct Span {
    size_t begin = 0, end = 0;

    [[nodiscard]] size_t size() const { return end - begin; }
    [[nodiscard]] bool contains(size_t offset) const { return begin <= offset && offset < end; }
    [[nodiscard]] Span start() const { return {begin, begin}; }
};

struct Token {
    enum class Kind { Word, Number, Quoted, Punctuator, Comment, Annotation, Directive };
    Kind kind;
    std::string_view text;
    Span span;
};

/// Accepts any text. A comment, an annotation or a directive is one token, without its line break.
std::vector<Token> tokenize(std::string_view text, ir::Dialect dialect);

/// The tokens inside an annotation or a directive, without comments and the backslashes that join lines.
std::vector<Token> tokenize(const Token& whole, ir::Dialect dialect);

struct Edit {
    Span span;
    std::string replacement;
};

using Edits = std::vector<Edit>;

/// The edits must not overlap. Insertions at one place keep their order.
std::string edited(std::string_view text, Edits edits);

} // namespace gradus::pbt
