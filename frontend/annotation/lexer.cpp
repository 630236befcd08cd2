#include "frontend/annotation/lexer.h"

#include "frontend/annotation/spelling.h"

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

bool ends_line(std::string_view text, size_t i) {
    return is_line_break(text[i]) && text.substr(i, 2) != "\r\n";
}

class Lexer {
public:
    Lexer(std::string_view text, ir::Location start, ir::Dialect dialect)
        : rest_(text), here_(start), dialect_(dialect) {}

    std::vector<Token> run() {
        std::vector<Token> tokens;
        while (!rest_.empty()) {
            if (const size_t blank = blank_length()) {
                advance(blank);
                continue;
            }
            const auto [kind, length] = next_token();
            here_.width = static_cast<unsigned>(length);
            tokens.push_back({kind, std::string(rest_.substr(0, length)), here_});
            advance(length);
        }
        return tokens;
    }

private:
    [[nodiscard]] char at(size_t i) const { return i < rest_.size() ? rest_[i] : '\0'; }

    void advance(size_t length) {
        for (size_t i = 0; i < length; ++i) {
            ++here_.column;
            if (ends_line(rest_, i)) {
                ++here_.line;
                here_.column = 1;
            }
        }
        rest_.remove_prefix(length);
    }

    [[nodiscard]] size_t blank_length() const {
        if (rest_.starts_with("//"))
            return std::min(rest_.find_first_of("\r\n"), rest_.size());
        if (rest_.starts_with("/*"))
            return block_comment_length();
        const bool is_splice = at(0) == '\\' && is_line_break(at(1));
        return is_splice || std::string_view(" \t\r\n\v\f@").find(at(0)) != std::string_view::npos ? 1 : 0;
    }

    [[nodiscard]] size_t block_comment_length() const {
        size_t length = 2;
        for (unsigned depth = 1; depth > 0 && length < rest_.size();) {
            const std::string_view pair = rest_.substr(length, 2);
            const bool opens = pair == "/*" && dialect_ == ir::Dialect::C0;
            const bool closes = pair == "*/";
            depth = depth + (opens ? 1 : 0) - (closes ? 1 : 0);
            length += opens || closes ? 2 : 1;
        }
        return length;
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
        for (size_t i = open + 1; i < rest_.size() && !is_line_break(at(i)); i += at(i) == '\\' ? 2 : 1)
            if (at(i) == at(open))
                return i + 1;
        return 0;
    }

    [[nodiscard]] std::pair<Token::Kind, size_t> next_token() const {
        if (is_digit(at(0)) || (at(0) == '.' && is_digit(at(1))))
            return {Token::Kind::Number, number_length()};
        const size_t word = word_end(0);
        if ((at(word) == '"' || at(word) == '\'') &&
            is_one_of(rest_.substr(0, word), {"", "L", "u", "U", "u8"}))
            if (const size_t end = quotation_end(word))
                return {at(word) == '"' ? Token::Kind::String : Token::Kind::Character, end};
        if (word > 0)
            return {Token::Kind::Identifier, word};
        if (at(0) == '\\' && is_word_character(at(1)))
            return {Token::Kind::Backslash, word_end(1)};
        for (const std::string_view punctuator : long_punctuators)
            if (rest_.starts_with(punctuator))
                return {Token::Kind::Punctuator, punctuator.size()};
        return {Token::Kind::Punctuator, 1};
    }

    std::string_view rest_;
    ir::Location here_;
    ir::Dialect dialect_;
};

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
    const std::string& text = location.file->text;
    std::vector<size_t>& starts = line_starts_[location.file];
    if (starts.empty()) {
        starts.push_back(0);
        for (size_t i = 0; i < text.size(); ++i)
            if (ends_line(text, i))
                starts.push_back(i + 1);
    }
    return starts.at(location.line - 1) + location.column - 1;
}

} // namespace gradus::frontend::annotation
