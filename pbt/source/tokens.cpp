#include "pbt/source/tokens.h"

#include "ir/scanner.h"

#include <algorithm>
#include <cctype>

namespace gradus::pbt {
namespace {

using Kind = Token::Kind;

bool is_word_byte(unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '\\' || byte >= 0x80;
}

size_t line_length(std::string_view rest) {
    size_t end = rest.find('\n');
    while (end != std::string_view::npos &&
           (rest.substr(0, end).ends_with('\\') || rest.substr(0, end).ends_with("\\\r")))
        end = rest.find('\n', end + 1);
    return std::min(end, rest.size());
}

size_t block_comment_length(std::string_view rest, ir::Dialect dialect) {
    return ir::Scanner(rest, {}).block_comment_length(dialect == ir::Dialect::C0).value_or(rest.size());
}

size_t quoted_length(std::string_view rest) {
    size_t length = 1;
    while (length < rest.size() && rest[length] != rest.front() && rest[length] != '\n')
        length += rest[length] == '\\' ? 2 : 1;
    return std::min(length + 1, rest.size());
}

std::pair<Kind, size_t> first_token(std::string_view rest, ir::Dialect dialect) {
    if (rest.starts_with("//") || rest.starts_with("/*"))
        return {rest.substr(2).starts_with('@') ? Kind::Annotation : Kind::Comment,
                rest[1] == '/' ? line_length(rest) : block_comment_length(rest, dialect)};
    if (rest.front() == '#')
        return {Kind::Directive, line_length(rest)};
    if (rest.front() == '"' || rest.front() == '\'')
        return {Kind::Quoted, quoted_length(rest)};
    if (is_word_byte(rest.front()))
        return {'0' <= rest.front() && rest.front() <= '9' ? Kind::Number : Kind::Word,
                std::ranges::find_if_not(rest, is_word_byte) - rest.begin()};
    for (const std::string_view punctuator : {"==>", "<<=", ">>=", "...", "..", "->", "++", "--",
                                              "<<",  ">>",  "<=",  ">=",  "==", "!=", "&&", "||",
                                              "+=",  "-=",  "*=",  "/=",  "%=", "&=", "|=", "^="})
        if (rest.starts_with(punctuator))
            return {Kind::Punctuator, punctuator.size()};
    return {Kind::Punctuator, 1};
}

} // namespace

std::vector<Token> tokenize(std::string_view text, ir::Dialect dialect) {
    constexpr std::string_view blank = " \t\r\n\f\v@";
    std::vector<Token> tokens;
    for (size_t at = text.find_first_not_of(blank); at != std::string_view::npos;) {
        const auto [kind, length] = first_token(text.substr(at), dialect);
        tokens.push_back({kind, text.substr(at, length), {at, at + length}});
        at = text.find_first_not_of(blank, at + length);
    }
    return tokens;
}

std::vector<Token> tokenize(const Token& whole, ir::Dialect dialect) {
    const size_t opening = whole.kind == Kind::Annotation ? 3 : 1;
    std::string_view inside = whole.text.substr(opening);
    if (whole.kind == Kind::Annotation && inside.ends_with("*/"))
        inside.remove_suffix(2);
    std::vector<Token> tokens = tokenize(inside, dialect);
    std::erase_if(tokens,
                  [](const Token& token) { return token.kind == Kind::Comment || token.text == "\\"; });
    const size_t shift = whole.span.begin + opening;
    for (Token& token : tokens)
        token.span = {token.span.begin + shift, token.span.end + shift};
    return tokens;
}

} // namespace gradus::pbt
