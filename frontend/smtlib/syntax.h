// S-expressions.
#pragma once

#include "ir/scanner.h"

#include <span>

namespace gradus::smtlib {

/// Of parentheses, and of operators once names are replaced by what they stand for.
inline constexpr size_t nesting_limit = 20'000;

struct Syntax {
    enum class Kind { List, Symbol, Numeral, Keyword, OtherLiteral };

    Kind kind = Kind::List;
    std::string_view text; ///< Of a symbol, without its bars.
    std::vector<Syntax> items;
    ir::Location location;

    [[nodiscard]] bool is(std::string_view symbol) const { return kind == Kind::Symbol && text == symbol; }

    // These refuse anything else. `what` is what was expected.
    [[nodiscard]] std::string_view symbol(std::string_view what) const;
    [[nodiscard]] std::span<const Syntax> list(std::string_view what, size_t least = 0,
                                               size_t most = SIZE_MAX) const;

    [[noreturn]] void refuse(std::string message) const { throw ir::ReadError{location, std::move(message)}; }
};

/// They point into the file.
std::vector<Syntax> parse(const ir::SourceFile& file);

/// With bars, if it needs them.
std::string spelling(std::string_view symbol);

} // namespace gradus::smtlib
