#include "frontend/annotation/lexer.h"

#include "frontend/annotation/spelling.h"
#include "ir/scanner.h"

#include <array>

namespace gradus::frontend::annotation {
namespace {

constexpr std::array<std::string_view, 24> long_punctuators = {
    "==>", "<<=", ">>=", "...", "..", "->", "++", "--", "<<", ">>", "<=", ">=",
    "==",  "!=",  "&&",  "||",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};
constexpr std::string_view short_punctuators = "()[]{}.&*+-~!/%<>^|?:;=,";

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_word_character(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
           static_cast<unsigned char>(c) >= 0x80;
}

bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

class Lexer : ir::Scanner {
public:
    Lexer(std::string_view text, ir::Location start, ir::Dialect dialect)
        : Scanner(text, start), dialect_(dialect) {}

    std::vector<Token> run() {
        std::vector<Token> tokens;
        while (!rest().empty()) {
            if (const size_t blank = blank_length()) {
                take(blank);
                continue;
            }
            const auto [kind, length] = next_token();
            const ir::Location location = here(length);
            tokens.push_back({kind, std::string(take(length)), location});
        }
        return tokens;
    }

private:
    [[nodiscard]] size_t blank_length() const {
        if (rest().starts_with("//"))
            return rest_of_line().size();
        if (rest().starts_with("/*"))
            return block_comment_length(dialect_ == ir::Dialect::C0).value_or(rest().size());
        const bool is_splice = at(0) == '\\' && is_line_break(at(1));
        return is_splice || std::string_view(" \t\r\n\v\f@").find(at(0)) != std::string_view::npos ? 1 : 0;
    }

    [[nodiscard]] size_t word_end(size_t i) const {
        while (is_word_character(at(i)))
            ++i;
        return i;
    }

    /// Unlike C's preprocessing numbers, it stops before `..`.
    [[nodiscard]] size_t number_length() const {
        const std::string_view exponents = at(1) == 'x' || at(1) == 'X' ? "pP" : "eE";
        for (size_t i = 1;; ++i) {
            const char c = at(i);
            const bool is_sign =
                (c == '+' || c == '-') && exponents.find(at(i - 1)) != std::string_view::npos;
            const bool is_separator = c == '\'' && is_word_character(at(i + 1));
            if (!is_word_character(c) && !is_sign && !is_separator && (c != '.' || at(i + 1) == '.'))
                return i;
        }
    }

    /// The end of the quotation that opens at `open`; 0 if its line does not close it.
    [[nodiscard]] size_t quotation_end(size_t open) const {
        for (size_t i = open + 1; i < rest().size() && !is_line_break(at(i)); i += at(i) == '\\' ? 2 : 1)
            if (at(i) == at(open))
                return i + 1;
        return 0;
    }

    [[nodiscard]] std::pair<Token::Kind, size_t> next_token() const {
        if (is_digit(at(0)) || (at(0) == '.' && is_digit(at(1))))
            return {Token::Kind::Number, number_length()};
        const size_t word = word_end(0);
        if ((at(word) == '"' || at(word) == '\'') &&
            is_one_of(rest().substr(0, word), {"", "L", "u", "U", "u8"}))
            if (const size_t end = quotation_end(word))
                return {at(word) == '"' ? Token::Kind::String : Token::Kind::Character, end};
        if (word > 0)
            return {Token::Kind::Identifier, word};
        if (at(0) == '\\' && is_word_character(at(1)))
            return {Token::Kind::Backslash, word_end(1)};
        for (const std::string_view punctuator : long_punctuators)
            if (rest().starts_with(punctuator))
                return {Token::Kind::Punctuator, punctuator.size()};
        return {Token::Kind::Punctuator, 1};
    }

    ir::Dialect dialect_;
};

} // namespace

std::vector<Token> tokenize(std::string_view text, ir::Location start, ir::Dialect dialect) {
    return Lexer(text, start, dialect).run();
}

bool is_stray(const Token& token) {
    return token.kind == Token::Kind::Punctuator &&
           short_punctuators.find(token.text[0]) == std::string_view::npos;
}

ir::Location end_of(const Token& token) {
    const ir::Location& start = token.location;
    return {start.file, start.line, start.column + start.width};
}

} // namespace gradus::frontend::annotation
