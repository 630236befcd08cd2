#include "ir/c_syntax.h"

#include "ir/print.h"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace gradus::ir {
namespace {

struct Operator {
    std::string_view symbol;
    Precedence precedence;
};

/// In the order of BinaryOp.
constexpr auto binary_operators = [] {
    using enum Precedence;
    return std::to_array<Operator>({
        {"+", Sum},       {"-", Sum},       {"*", Product},  {"/", Product},   {"%", Product},
        {"&", BitAnd},    {"|", BitOr},     {"^", BitXor},   {"<<", Shift},    {">>", Shift},
        {"==", Equality}, {"!=", Equality}, {"<", Relation}, {"<=", Relation}, {">", Relation},
        {">=", Relation}, {"+", Sum},       {"-", Sum},      {"-", Sum},       {"&&", And},
        {"||", Or},       {"==>", Implies},
    });
}();
static_assert(binary_operators.size() == static_cast<size_t>(BinaryOp::Implies) + 1);

} // namespace

std::string_view to_string(UnaryOp op) {
    static constexpr std::array symbols = {"-", "~", "!"};
    return symbols.at(static_cast<size_t>(op));
}

std::string_view to_string(BinaryOp op) {
    return binary_operators.at(static_cast<size_t>(op)).symbol;
}

Precedence precedence_of(BinaryOp op) {
    return binary_operators.at(static_cast<size_t>(op)).precedence;
}

Precedence tighter(Precedence precedence) {
    return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

std::optional<BinaryOp> binary_operator_spelled(std::string_view symbol) {
    const auto* found = std::ranges::find(binary_operators, symbol, &Operator::symbol);
    if (found == binary_operators.end())
        return std::nullopt;
    return static_cast<BinaryOp>(found - binary_operators.begin());
}

std::string quote(std::string_view bytes) {
    std::string literal = "\"";
    for (const char byte : bytes) {
        if (byte == '"' || byte == '\\' || (byte == '?' && literal.back() == '?'))
            literal += {'\\', byte};
        else if (const size_t at = std::string_view("\n\r\t").find(byte); at != std::string_view::npos)
            literal += {'\\', "nrt"[at]};
        else if (byte < ' ' || byte > '~')
            literal += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        else
            literal += byte;
    }
    return literal + '"';
}

} // namespace gradus::ir
