#include "frontend/declare/literals.h"

#include "ir/c_syntax.h"

#include <clang/AST/Expr.h>
#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

namespace gradus::frontend {
namespace {

/// With its payload, which a conversion from another format would move.
std::string spell_not_a_number(const llvm::APFloat& value) {
    const llvm::fltSemantics& format = value.getSemantics();
    const char* suffix = &format == &llvm::APFloat::IEEEsingle()          ? "f"
                         : &format == &llvm::APFloat::x87DoubleExtended() ? "l"
                         : &format == &llvm::APFloat::IEEEquad()          ? "f128"
                                                                          : "";
    const llvm::APInt payload = value.bitcastToAPInt().trunc(llvm::APFloat::semanticsPrecision(format) - 2);
    return fmt::format("__builtin_nan{}{}(\"{}\")", value.isSignaling() ? "s" : "", suffix,
                       llvm::toString(payload, 10, false));
}

} // namespace

std::string spell_literal(const clang::StringLiteral& literal) {
    if (literal.getCharByteWidth() == 1)
        return ir::quote(literal.getString());
    std::string text = literal.isWide() ? "L\"" : literal.isUTF16() ? "u\"" : "U\"";
    for (unsigned i = 0; i < literal.getLength(); ++i) {
        const uint32_t unit = literal.getCodeUnit(i);
        if (unit == ' ' || (unit < 0x80 && llvm::isAlnum(static_cast<char>(unit))))
            text += static_cast<char>(unit);
        else // A hexadecimal escape would run on into the next character.
            text += unit < 0x200 ? fmt::format("\\{:03o}", unit) : fmt::format("\\x{:x}\" \"", unit);
    }
    return text + '"';
}

std::string spell_float(const llvm::APFloat& value, const ir::Type& type) {
    const llvm::fltSemantics* format = &value.getSemantics();
    llvm::SmallString<40> digits;
    llvm::abs(value).toString(digits);
    std::string text(digits);
    if (text.find_first_of(".E") == std::string::npos)
        text += ".0";

    if (value.isNaN())
        text = fmt::format("(({}){})", type.declare(), spell_not_a_number(value));
    else if (value.isInfinity())
        text = fmt::format("(({})__builtin_inf())", type.declare());
    else if (format == &llvm::APFloat::IEEEsingle())
        text += 'f';
    else if (format == &llvm::APFloat::x87DoubleExtended())
        text += 'L';
    else if (format == &llvm::APFloat::IEEEquad())
        text += 'Q';
    else if (format != &llvm::APFloat::IEEEdouble())
        text = fmt::format("(({}){})", type.declare(), text);
    return value.isNegative() ? "(-" + text + ")" : text;
}

} // namespace gradus::frontend
