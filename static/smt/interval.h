#pragma once

#include "ir/integer.h"

#include <optional>

namespace gradus::smt {

/// The integers between two bounds, both included. A missing bound is infinite.
struct Interval {
    std::optional<Integer> low, high;

    static Interval point(const Integer& value) { return {value, value}; }
    /// The values of a two's complement or unsigned integer.
    static Interval of_width(unsigned bits, bool is_signed);

    bool operator==(const Interval&) const = default;

    [[nodiscard]] bool is_bounded() const { return low && high; }
    [[nodiscard]] bool is_point() const { return is_bounded() && *low == *high; }
    [[nodiscard]] bool is_empty() const { return is_bounded() && *low > *high; }
    [[nodiscard]] bool at_least(const Integer& bound) const { return low && *low >= bound; }
    [[nodiscard]] bool at_most(const Integer& bound) const { return high && *high <= bound; }
    [[nodiscard]] bool contains(const Integer& value) const {
        return (!low || *low <= value) && (!high || value <= *high);
    }
    [[nodiscard]] bool within(const Interval& outer) const {
        return (!outer.low || at_least(*outer.low)) && (!outer.high || at_most(*outer.high));
    }

    /// Adds `factor * other`.
    void add(const Integer& factor, const Interval& other);
};

Interval hull(const Interval& a, const Interval& b);
Interval intersection(const Interval& a, const Interval& b);
Interval product(const Interval& a, const Interval& b);

/// Of C's `/` and `%`, where `x / 0` is 0 and `x % 0` is `x`.
Interval quotient(const Interval& dividend, const Interval& divisor);
Interval remainder(const Interval& dividend, const Interval& divisor);

/// Rounds down. The divisor is positive.
Integer floor_divide(const Integer& dividend, const Integer& divisor);
Interval floor_divide(const Interval& dividend, const Integer& divisor);
Integer modulo(const Integer& dividend, const Integer& divisor);
Interval modulo(const Interval& dividend, const Integer& divisor);

/// The bits that a two's complement integer needs to hold any of the values.
std::optional<unsigned> signed_width(const Interval& values);
Interval bit_and(const Interval& a, const Interval& b);
/// Holds for both `|` and `^`.
Interval bit_or(const Interval& a, const Interval& b);

} // namespace gradus::smt
