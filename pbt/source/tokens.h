// Source text as tokens, before preprocessing.
#pragma once

#include "ir/program.h"
#include "pbt/source/edits.h"

namespace gradus::pbt {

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

} // namespace gradus::pbt
