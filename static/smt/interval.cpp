#include "static/smt/interval.h"

#include <algorithm>

namespace gradus::smt {
namespace {

using Bound = std::optional<Integer>;

Bound magnitude(const Interval& values) {
    return values.is_bounded() ? Bound(std::max(abs(*values.low), abs(*values.high))) : std::nullopt;
}

Interval symmetric(const Bound& radius) {
    return radius ? Interval{-*radius, radius} : Interval{};
}

} // namespace

Interval Interval::of_width(unsigned bits, bool is_signed) {
    const Integer count = Integer(1) << bits;
    return is_signed ? Interval{-count / 2, count / 2 - 1} : Interval{0, count - 1};
}

void Interval::add(const Integer& factor, const Interval& other) {
    const auto add_to = [&](Bound& bound, const Bound& term) {
        if (!bound || !term)
            bound.reset();
        else if (factor == 1)
            *bound += *term;
        else
            *bound += factor * *term;
    };
    add_to(low, factor > 0 ? other.low : other.high);
    add_to(high, factor > 0 ? other.high : other.low);
}

Interval hull(const Interval& a, const Interval& b) {
    return {a.low && b.low ? std::min(a.low, b.low) : Bound(),
            a.high && b.high ? std::max(a.high, b.high) : Bound()};
}

Interval intersection(const Interval& a, const Interval& b) {
    return {!b.low || a.at_least(*b.low) ? a.low : b.low, !b.high || a.at_most(*b.high) ? a.high : b.high};
}

Interval product(const Interval& a, const Interval& b) {
    if (!a.is_bounded() || !b.is_bounded())
        return a.at_least(0) && b.at_least(0) ? Interval{*a.low * *b.low, {}} : Interval{};
    const auto [low, high] =
        std::minmax({*a.low * *b.low, *a.low * *b.high, *a.high * *b.low, *a.high * *b.high});
    return {low, high};
}

Interval quotient(const Interval& dividend, const Interval& divisor) {
    if (dividend.is_bounded() && divisor.is_bounded() && !divisor.is_empty() && !divisor.contains(0)) {
        const auto [low, high] = std::minmax({*dividend.low / *divisor.low, *dividend.low / *divisor.high,
                                              *dividend.high / *divisor.low, *dividend.high / *divisor.high});
        return {low, high};
    }
    return divisor.at_least(0) ? hull(dividend, Interval::point(0)) : symmetric(magnitude(dividend));
}

Interval remainder(const Interval& dividend, const Interval& divisor) {
    const Interval by_dividend = hull(dividend, Interval::point(0));
    const Bound largest = magnitude(divisor);
    return largest && !divisor.contains(0) ? intersection(by_dividend, symmetric(*largest - 1)) : by_dividend;
}

Integer floor_divide(const Integer& dividend, const Integer& divisor) {
    return (dividend >= 0 ? dividend : dividend - divisor + 1) / divisor;
}

Interval floor_divide(const Interval& dividend, const Integer& divisor) {
    const auto divide = [&](const Bound& bound) {
        return bound ? Bound(floor_divide(*bound, divisor)) : bound;
    };
    return {divide(dividend.low), divide(dividend.high)};
}

Integer modulo(const Integer& dividend, const Integer& divisor) {
    return dividend - floor_divide(dividend, divisor) * divisor;
}

Interval modulo(const Interval& dividend, const Integer& divisor) {
    const Interval turns = floor_divide(dividend, divisor);
    if (!turns.is_point())
        return {0, divisor - 1};
    return {*dividend.low - *turns.low * divisor, *dividend.high - *turns.low * divisor};
}

std::optional<unsigned> signed_width(const Interval& values) {
    if (!values.is_bounded())
        return std::nullopt;
    const Integer largest = std::max(*values.high, -*values.low - 1);
    return largest <= 0 ? 1 : static_cast<unsigned>(msb(largest)) + 2;
}

Interval bit_and(const Interval& a, const Interval& b) {
    Interval result = bit_or(a, b);
    for (const Interval* operand : {&a, &b})
        if (operand->at_least(0))
            result = intersection(result, {0, operand->high});
    return result;
}

Interval bit_or(const Interval& a, const Interval& b) {
    const Interval both = hull(a, b);
    const std::optional<unsigned> width = signed_width(both);
    const Interval result = width ? Interval::of_width(*width, true) : Interval{};
    return both.at_least(0) ? Interval{0, result.high} : result;
}

} // namespace gradus::smt
