#include "frontend/smtlib/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace gradus::smtlib {
namespace {

constexpr size_t size_limit = size_t{16} << 20;
constexpr std::string_view blanks = " \t\r\n\f";
constexpr std::string_view delimiters = " \t\r\n\f();\"|";
constexpr std::string_view decimal_digits = "0123456789";

bool is_simple_symbol(std::string_view text) {
    const auto is_allowed = [](char each) {
        return ('a' <= each && each <= 'z') || ('A' <= each && each <= 'Z') ||
               std::string_view("0123456789~!@$%^&*_-+=<>.?/").find(each) != std::string_view::npos;
    };
    return !text.empty() && decimal_digits.find(text[0]) == std::string_view::npos &&
           std::ranges::all_of(text, is_allowed);
}

/// SyGuS 1 has negative numerals, and Z3 takes them too.
Syntax::Kind kind_of_word(std::string_view word) {
    const std::string_view digits = word.substr(word.size() > 1 && word[0] == '-' ? 1 : 0);
    if (digits.find_first_not_of(decimal_digits) == std::string_view::npos)
        return Syntax::Kind::Numeral;
    if (word[0] == ':')
        return Syntax::Kind::Keyword;
    const bool is_literal = word[0] == '#' || decimal_digits.find(word[0]) != std::string_view::npos;
    return is_literal ? Syntax::Kind::OtherLiteral : Syntax::Kind::Symbol;
}

class Parser : ir::Scanner {
public:
    explicit Parser(const ir::SourceFile& file) : Scanner(file) {}

    std::vector<Syntax> run() {
        if (rest().size() > size_limit)
            throw ir::ReadError{here(), fmt::format("the file is larger than {} MiB", size_limit >> 20)};
        std::vector<Syntax> open(1);
        while (skip_blanks()) {
            if (rest()[0] == '(') {
                if (open.size() > nesting_limit)
                    throw ir::ReadError{here(), fmt::format("this nests more than {} deep", nesting_limit)};
                open.push_back({.location = here()});
                take(1);
            } else if (rest()[0] == ')') {
                if (open.size() == 1)
                    throw ir::ReadError{here(), "this ')' closes nothing"};
                open[open.size() - 2].items.push_back(std::move(open.back()));
                open.pop_back();
                take(1);
            } else {
                open.back().items.push_back(token());
            }
        }
        if (open.size() > 1)
            open[1].refuse("this '(' is never closed");
        return std::move(open[0].items);
    }

private:
    /// And comments. Gives whether anything is left.
    bool skip_blanks() {
        take(rest().find_first_not_of(blanks));
        while (rest().starts_with(';')) {
            take(rest_of_line().size());
            take(rest().find_first_not_of(blanks));
        }
        return !rest().empty();
    }

    // A doubled quote within a string reads as two strings, which is as good, since none is ever used.
    Syntax token() {
        Syntax token{.location = here()};
        const char first = rest()[0];
        if (first == '|' || first == '"') {
            const size_t end = rest().find(first, 1);
            if (end == std::string_view::npos)
                token.refuse(fmt::format("this '{}' is never closed", first));
            token.kind = first == '|' ? Syntax::Kind::Symbol : Syntax::Kind::OtherLiteral;
            token.text = take(end + 1).substr(1, end - 1);
            token.location.width = static_cast<unsigned>(end + 1);
            return token;
        }
        token.text = take(rest().find_first_of(delimiters));
        token.kind = kind_of_word(token.text);
        token.location.width = static_cast<unsigned>(token.text.size());
        return token;
    }
};

} // namespace

std::string_view Syntax::symbol(std::string_view what) const {
    if (kind != Kind::Symbol)
        refuse(fmt::format("expected {}", what));
    return text;
}

std::span<const Syntax> Syntax::list(std::string_view what, size_t least, size_t most) const {
    if (kind != Kind::List || items.size() < least || items.size() > most)
        refuse(fmt::format("expected {}", what));
    return items;
}

std::vector<Syntax> parse(const ir::SourceFile& file) {
    return Parser(file).run();
}

std::string spelling(std::string_view symbol) {
    constexpr auto reserved = std::to_array<std::string_view>(
        {"!",         "_",      "as",      "exists",      "forall",  "let",   "match",
         "par",       "assert", "exit",    "push",        "pop",     "echo",  "reset",
         "check-sat", "BINARY", "DECIMAL", "HEXADECIMAL", "NUMERAL", "STRING"});
    const bool is_plain = is_simple_symbol(symbol) && kind_of_word(symbol) == Syntax::Kind::Symbol &&
                          std::ranges::find(reserved, symbol) == reserved.end();
    return is_plain ? std::string(symbol) : fmt::format("|{}|", symbol);
}

} // namespace gradus::smtlib
