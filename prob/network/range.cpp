#include "prob/network/range.h"

#include <algorithm>

namespace gradus::prob {
namespace {

constexpr Range any_float = {-HUGE_VAL, HUGE_VAL};
constexpr Range either = {0, 1};
/// A `double` holds every integer below it.
constexpr double countable = 0x1p53;

Range truth_range(bool is_sure, bool is_impossible) {
    return {is_sure ? 1.0 : 0.0, is_impossible ? 0.0 : 1.0};
}

/// Rounding keeps the order, so the bounds of a rounded result are the rounded bounds.
Range arithmetic_range(Op op, Range a, Range b) {
    const auto at_corners = [&](auto combine) {
        const auto [low, high] = std::minmax(
            {combine(a.low, b.low), combine(a.low, b.high), combine(a.high, b.low), combine(a.high, b.high)});
        return Range{low, high};
    };
    switch (op) {
    case Op::Add:
    case Op::AddOverflows:
    case Op::FloatAdd:
        return {a.low + b.low, a.high + b.high};
    case Op::Subtract:
    case Op::SubtractOverflows:
    case Op::FloatSubtract:
        return {a.low - b.high, a.high - b.low};
    case Op::Divide:
    case Op::FloatDivide:
        return b.low > 0 || b.high < 0 ? at_corners(std::divides()) : any_float;
    default:
        return at_corners(std::multiplies());
    }
}

Range truncated(Range range) {
    return {std::trunc(range.low), std::trunc(range.high)};
}

Range draw_range(const Node& node, Range a, Range b) {
    switch (node.law()) {
    case ir::Law::UniformInt:
        return {std::min(a.low, b.low), std::max(a.high, b.high)};
    // No draw lies further out, since `gr_unit` is at least 2^-53.
    case ir::Law::Gaussian:
        return {-12.2, 12.2};
    case ir::Law::Exponential:
        return {0, 37};
    case ir::Law::Laplace:
        return {-37, 37};
    default:
        return either;
    }
}

Range math_range(const ir::MathFunction& function, Range a, Range b) {
    static constexpr std::array<std::string_view, 6> rising = {"floor", "ceil", "trunc",
                                                               "round", "rint", "sqrt"};
    const bool is_extreme = function.name == "fmin" || function.name == "fmax";
    if (is_extreme || std::ranges::find(rising, function.name) != rising.end())
        return {function.compute(a.low, b.low), function.compute(a.high, b.high)};
    return any_float;
}

Range comparison_range(Op op, Range a, Range b) {
    if (op == Op::Less || op == Op::FloatLess)
        return truth_range(a.high < b.low, a.low >= b.high);
    if (op == Op::LessEqual || op == Op::FloatLessEqual)
        return truth_range(a.high <= b.low, a.low > b.high);
    return truth_range(false, a.high < b.low || b.high < a.low);
}

/// Before it is rounded to a `float` or wrapped around. The operands' ranges are usable.
Range unfitted_range(const Node& node, Range a, Range b) {
    switch (node.op) {
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::FloatAdd:
    case Op::FloatSubtract:
    case Op::FloatMultiply:
    case Op::FloatDivide:
        return arithmetic_range(node.op, a, b);
    case Op::Divide:
        return truncated(arithmetic_range(node.op, a, b));
    case Op::Remainder:
        return {std::max(std::min(a.low, 0.0), std::min(1 - b.magnitude(), 0.0)),
                std::min(std::max(a.high, 0.0), std::max(b.magnitude() - 1, 0.0))};
    case Op::And:
        return a.low >= 0 && b.low >= 0 ? Range{0, std::min(a.high, b.high)}
               : b.low >= 0             ? Range{0, b.high}
                                        : any_float;
    case Op::Or:
    case Op::Xor:
        return a.low >= 0 && b.low >= 0 ? Range{0, std::max(a.high, b.high) <= 1 ? 1 : a.high + b.high}
                                        : any_float;
    case Op::ShiftRight:
        return {std::min(a.low, 0.0), std::max(a.high, 0.0)};
    case Op::Wrap:
    case Op::Narrow:
    case Op::FromSigned:
        return a;
    case Op::FromUnsigned:
        return a.low >= 0 ? a : any_float;
    case Op::Truncate:
        return truncated(a);
    case Op::Abs:
        return {std::max({a.low, -a.high, 0.0}), a.magnitude()};
    case Op::Math:
        return math_range(node.function(), a, b);
    case Op::AddOverflows:
    case Op::SubtractOverflows:
    case Op::MultiplyOverflows:
        return truth_range(false, fits(arithmetic_range(node.op, a, b), node.kind));
    case Op::Not:
        return truth_range(a.magnitude() == 0, a.low > 0 || a.high < 0);
    default:
        return is_comparison(node.op) ? comparison_range(node.op, a, b) : any_float;
    }
}

} // namespace

Range whole_range(Kind kind) {
    if (is_float(kind) || kind == Kind::Bool)
        return is_float(kind) ? any_float : either;
    const double count = std::ldexp(1.0, static_cast<int>(8 * size_of(kind)));
    return is_signed(kind) || kind == Kind::U64 ? Range{-count / 2, count / 2 - 1} : Range{0, count - 1};
}

bool fits(Range range, Kind kind) {
    const Range whole = whole_range(kind);
    return range.is_finite() && range.magnitude() < countable && range.high <= whole.high &&
           range.low >= (is_signed(kind) ? whole.low : 0);
}

Range range_of(const Node& node, const std::array<Range, 3>& operands) {
    const auto& [a, b, c] = operands;
    const Kind kind = node.result_kind();
    if (node.op == Op::Constant) {
        const double value = as_number(node.detail, is_float(kind) ? kind : Kind::I64);
        return std::isfinite(value) ? Range{value, value} : any_float;
    }
    if (node.op == Op::Select)
        return {std::min(b.low, c.low), std::max(b.high, c.high)};
    if (node.is_random())
        return draw_range(node, a, b);

    // Where it matters, the operands of an unsigned operation must not look negative.
    const auto is_usable = [&](Range range) {
        return takes_floats(node.op) ? range.is_finite()
                                     : fits(range, node.kind == Kind::U64 ? Kind::U64 : Kind::I64);
    };
    if (!is_usable(a) || !is_usable(b))
        return whole_range(kind);
    Range range = unfitted_range(node, a, b);
    if (kind == Kind::F32)
        range = {static_cast<float>(range.low), static_cast<float>(range.high)};
    return (is_float(kind) ? range.is_finite() : fits(range, kind)) ? range : whole_range(kind);
}

} // namespace gradus::prob
