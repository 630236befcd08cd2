// How C and formulas spell operators and strings, for all that read or write them.
#pragma once

#include "ir/expression.h"

#include <string_view>

namespace gradus::ir {

/// From loosest to tightest.
enum class Precedence {
    Quantifier,
    Implies,
    Conditional,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Prefix,
    Postfix,
};

Precedence precedence_of(BinaryOp op);
/// The next one.
Precedence tighter(Precedence precedence);

/// It gives Add and Subtract for their pointer forms too.
std::optional<BinaryOp> binary_operator_spelled(std::string_view symbol);

/// The text of an expression.
struct Phrase {
    std::string text;
    Precedence precedence = Precedence::Postfix;

    /// As an operand that must bind at least as tightly as `needed`.
    [[nodiscard]] std::string at(Precedence needed) const {
        return precedence < needed ? "(" + text + ")" : text;
    }
};

/// A C string literal with exactly these bytes, whether or not trigraphs are on.
std::string quote(std::string_view bytes);

} // namespace gradus::ir
