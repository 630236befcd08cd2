#include "instrument/number.h"

#include "ir/print.h"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace gradus::instrument {
namespace {

using ir::BinaryOp;

Integer power(unsigned bits) {
    return Integer(1) << bits;
}

constexpr unsigned wide_bits = 126;

/// No operation narrows a range but by its other operand, so a range this wide can stand for all integers.
Number unbounded(Term term) {
    return {std::move(term), -power(2 * wide_bits), power(2 * wide_bits)};
}

Number within(const Integer& low, const Integer& high) {
    const Number range{{}, low, high};
    return range.width() == Width::Unbounded ? unbounded({}) : range;
}

Integer magnitude(const Number& number) {
    return std::max(abs(number.low), abs(number.high));
}

Number product_range(const Number& left, const Integer& low, const Integer& high) {
    const auto [least, most] =
        std::minmax({left.low * low, left.low * high, left.high * low, left.high * high});
    return within(least, most);
}

Number bitwise_range(const Number& left, BinaryOp op, const Number& right) {
    if (op == BinaryOp::BitAnd && (left.low >= 0 || right.low >= 0))
        return within(0, left.low >= 0 ? left.high : right.high);
    const Integer limit =
        power(msb(std::max({left.high, right.high, -left.low - 1, -right.low - 1}) | 1) + 1);
    return within(left.low >= 0 && right.low >= 0 ? Integer(0) : -limit, limit - 1);
}

Number range_of(const Number& left, BinaryOp op, const Number& right) {
    switch (op) {
    case BinaryOp::Add:
        return within(left.low + right.low, left.high + right.high);
    case BinaryOp::Subtract:
        return within(left.low - right.high, left.high - right.low);
    case BinaryOp::Multiply:
        return product_range(left, right.low, right.high);
    case BinaryOp::Divide:
        if (right.low < 0)
            return within(-magnitude(left), magnitude(left));
        [[fallthrough]];
    case BinaryOp::ShiftRight:
        return within(std::min<Integer>(left.low, 0), std::max<Integer>(left.high, 0));
    case BinaryOp::Remainder: {
        const Integer most = std::min(magnitude(left), magnitude(right));
        return within(left.low < 0 ? -most : Integer(0), most);
    }
    case BinaryOp::ShiftLeft:
        return product_range(left, 1, power(right.high.convert_to<unsigned>()));
    default:
        return bitwise_range(left, op, right);
    }
}

/// The right operand, with the test that it suits the operator.
Number guarded(BinaryOp op, const Number& right) {
    if ((op == BinaryOp::Divide || op == BinaryOp::Remainder) && right.low <= 0 && right.high >= 0)
        return right.named(call("GRADUS_DIVISOR", {right.term.text}));
    const bool is_shift = op == BinaryOp::ShiftLeft || op == BinaryOp::ShiftRight;
    if (is_shift && (right.low < 0 || right.high > ir::formula_shift_limit))
        return {call("GRADUS_AMOUNT", {right.term.text, std::to_string(ir::formula_shift_limit)}), 0,
                ir::formula_shift_limit};
    return right;
}

std::string runtime_operator(BinaryOp op) {
    static constexpr std::array names = {"PLUS", "MINUS", "TIMES", "QUOTIENT", "REMAINDER",
                                         "AND",  "OR",    "XOR",   "LEFT",     "RIGHT"};
    return fmt::format("GRADUS_{}", names.at(static_cast<size_t>(op)));
}

Number compare(const Number& left, BinaryOp op, const Number& right) {
    if (std::max(left.width(), right.width()) < Width::Unbounded)
        return truth_value(infix(left.term, op, right.term));
    return truth_value(
        call("GRADUS_COMPARE", {left.term.text, std::string(ir::to_string(op)), right.term.text}));
}

} // namespace

std::string_view c_type(Width width) {
    static constexpr std::array names = {"int", "long", "gradus_wide", "gradus_integer"};
    return names.at(static_cast<size_t>(width));
}

Width Number::width() const {
    const auto fits = [&](unsigned bits) { return low >= -power(bits) && high < power(bits); };
    return fits(31) ? Width::Int : fits(63) ? Width::Long : fits(wide_bits) ? Width::Wide : Width::Unbounded;
}

Number exact_constant(const Integer& value) {
    if (abs(value) >= power(wide_bits)) {
        constexpr unsigned step = 120;
        const Number upper =
            calculate(exact_constant(value / power(step)), BinaryOp::ShiftLeft, exact_constant(step));
        return calculate(upper, BinaryOp::Add, exact_constant(value % power(step)));
    }
    return {value >= power(63) ? cast("gradus_wide", literal(value)) : literal(value), value, value};
}

Number truth_value(Term term) {
    return {std::move(term), 0, 1};
}

Number exact_value(Term term, const ir::Type& type) {
    if (type.kind == ir::Type::Kind::Exact)
        return unbounded(std::move(term));
    Number number{std::move(term), type.min(), type.max()};
    if (number.width() == Width::Unbounded)
        return unbounded(call("gradus_from_bits", {number.term.text, type.is_signed ? "1" : "0"}));
    const bool is_promoted = type.bits == 1 || type.bits == 8 || type.bits == 16;
    const bool is_signed_word = type.is_signed && (type.bits == 32 || type.bits == 64);
    return is_promoted || is_signed_word ? number : number.named(cast(c_type(number.width()), number.term));
}

Number calculate(const Number& left, BinaryOp op, const Number& unguarded) {
    if (ir::is_comparison(op))
        return compare(left, op, unguarded);
    const Number right = guarded(op, unguarded);
    const Number range = range_of(left, op, right);
    const bool is_shift = op == BinaryOp::ShiftLeft || op == BinaryOp::ShiftRight;
    const Width operands = is_shift ? left.width() : std::max(left.width(), right.width());
    Width width = std::max(operands, range.width());
    if (op == BinaryOp::Remainder) // The machine finds the quotient too.
        width = std::max(width, range_of(left, BinaryOp::Divide, right).width());
    if (is_shift)
        width = std::max(width, within(0, power(right.high.convert_to<unsigned>())).width());

    if (width == Width::Unbounded)
        return range.named(call("gradus_calculate", {left.term.text, runtime_operator(op), right.term.text}));
    return range.named(infix(operands < width ? cast(c_type(width), left.term) : left.term, op, right.term));
}

Number either(Term term, const Number& first, const Number& second) {
    const Number range = within(std::min(first.low, second.low), std::max(first.high, second.high));
    return range.named(std::move(term));
}

Number narrowed(const Number& number, unsigned bits) {
    const Integer low = -power(bits - 1);
    const Integer high = power(bits - 1) - 1;
    if (number.low >= low && number.high <= high)
        return number;
    return {call("GRADUS_NARROW", {number.term.text, literal(low).text, literal(high).text}),
            std::clamp(number.low, low, high), std::clamp(number.high, low, high)};
}

Term low_bits(const Number& number) {
    return number.width() == Width::Unbounded ? call("gradus_low_bits", {number.term.text}) : number.term;
}

} // namespace gradus::instrument
