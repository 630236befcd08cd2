#include "frontend/heyvl/lexer.h"

#include "frontend/heyvl/error.h"

#include <algorithm>
#include <array>

namespace gradus::heyvl {
namespace {

constexpr auto reserved_words = std::to_array<std::string_view>(
    {"proc",     "coproc",   "pre",      "post",    "domain",    "func",     "axiom",
     "var",      "if",       "else",     "while",   "label",     "let",      "ite",
     "inf",      "sup",      "forall",   "exists",  "havoc",     "cohavoc",  "assert",
     "coassert", "assume",   "coassume", "compare", "cocompare", "validate", "covalidate",
     "negate",   "conegate", "tick",     "reward",  "weigh",     "true",     "false"});

constexpr auto other_spellings = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"\\infty", "∞"}, {"\\cap", "⊓"}, {"\\cup", "⊔"}, {"\\oplus", "⊕"}, {"==>", "→"}, {"<==", "←"}});

/// Longer ones come first.
constexpr auto symbols = std::to_array<std::string_view>(
    {"∞", "⊓", "⊔", "⊕", "→", "←", "↘", "↖", "[]", "->", "<=", ">=", "==", "!=", "&&", "||", "(", ")", "{",
     "}", "[", "]", ",", ";", ":", ".", "=", "<",  ">",  "+",  "-",  "*",  "/",  "%",  "!",  "~", "?", "@"});

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool starts_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

class Lexer : ir::Scanner {
public:
    explicit Lexer(const ir::SourceFile& file) : Scanner(file) {}

    Token next() {
        skip_blanks();
        if (rest().empty())
            return {Token::Kind::End, "", here()};
        if (starts_name(rest()[0]))
            return word();
        if (is_digit(rest()[0]))
            return numeral();
        return rest()[0] == '"' ? string() : symbol();
    }

private:
    Token token(Token::Kind kind, size_t length) {
        const ir::Location location = here(length);
        return {kind, take(length), location};
    }

    void skip_blanks() {
        for (;;) {
            take(rest().find_first_not_of(" \t\r\n\f\v"));
            if (rest().starts_with("//"))
                take(rest_of_line().size());
            else if (!rest().starts_with("/*"))
                return;
            else if (const std::optional<size_t> length = block_comment_length(true))
                take(*length);
            else
                fail(here(), "this comment never ends");
        }
    }

    Token word() {
        size_t length = 1;
        while (starts_name(at(length)) || is_digit(at(length)) || at(length) == '\'')
            ++length;
        const bool is_reserved = std::ranges::count(reserved_words, rest().substr(0, length)) > 0;
        return token(is_reserved ? Token::Kind::Symbol : Token::Kind::Name, length);
    }

    Token numeral() {
        const auto end_of_digits = [&](size_t offset) {
            while (is_digit(at(offset)))
                ++offset;
            return offset;
        };
        const size_t whole = end_of_digits(0);
        const bool has_fraction = at(whole) == '.' && is_digit(at(whole + 1));
        return token(Token::Kind::Number, has_fraction ? end_of_digits(whole + 1) : whole);
    }

    Token string() {
        const size_t end = rest().find('"', 1);
        if (end == std::string_view::npos)
            fail(here(), "this string never ends");
        return token(Token::Kind::String, end + 1);
    }

    Token symbol() {
        for (const auto& [spelling, meaning] : other_spellings)
            if (rest().starts_with(spelling))
                return {Token::Kind::Symbol, meaning, token(Token::Kind::Symbol, spelling.size()).location};
        for (const std::string_view each : symbols)
            if (rest().starts_with(each))
                return token(Token::Kind::Symbol, each.size());
        fail(here(), "this character has no meaning in HeyVL");
    }
};

} // namespace

std::vector<Token> tokenise(const ir::SourceFile& file) {
    Lexer lexer(file);
    std::vector<Token> tokens;
    do
        tokens.push_back(lexer.next());
    while (tokens.back().kind != Token::Kind::End);
    return tokens;
}

} // namespace gradus::heyvl
