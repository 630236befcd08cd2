// The run time's unbounded integers against Boost's.
extern "C" {
#include <gradus/integer.h>
}

#include "ir/integer.h"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace {

using gradus::Integer;

const Integer base = Integer(1) << 32;

gradus_integer to_runtime(const Integer& value) {
    if (abs(value) < base)
        return value.convert_to<long>();
    return gradus_calculate(gradus_calculate(to_runtime(value / base), GRADUS_TIMES, 1L << 32), GRADUS_PLUS,
                            to_runtime(value % base));
}

Integer floor_divide(const Integer& value, const Integer& divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// By its bits alone, so that it does not repeat the mistakes of `to_runtime`.
Integer from_runtime(gradus_integer value) {
    if (value == 0 || value == -1)
        return static_cast<int>(value);
    return from_runtime(gradus_calculate(value, GRADUS_RIGHT, 32)) * base +
           static_cast<uint32_t>(gradus_low_bits(value));
}

/// Around each boundary between representations, and some at random.
std::vector<Integer> samples() {
    std::vector<Integer> values;
    std::mt19937_64 random(1);
    for (const unsigned bits : {0, 63, 64, 127, 128, 192}) {
        const Integer power = Integer(1) << bits;
        for (const Integer& value : {Integer(power - 1), power, Integer(power * random() / 3)}) {
            values.push_back(value);
            values.push_back(-value);
        }
    }
    return values;
}

TEST(RuntimeInteger, ArithmeticIsExact) {
    for (const Integer& a : samples()) {
        for (const Integer& b : samples()) {
            SCOPED_TRACE(a.str() + " and " + b.str());
            const auto result = [&](gradus_operator op) {
                return from_runtime(gradus_calculate(to_runtime(a), op, to_runtime(b)));
            };
            ASSERT_EQ(result(GRADUS_PLUS), a + b);
            ASSERT_EQ(result(GRADUS_MINUS), a - b);
            ASSERT_EQ(result(GRADUS_TIMES), a * b);
            ASSERT_EQ(result(GRADUS_AND) + result(GRADUS_OR), a + b);
            ASSERT_EQ(result(GRADUS_OR) - result(GRADUS_AND), result(GRADUS_XOR));
            ASSERT_EQ(result(GRADUS_AND) < 0, a < 0 && b < 0);
            ASSERT_EQ(GRADUS_COMPARE(to_runtime(a), <, to_runtime(b)), a < b);
            ASSERT_EQ(GRADUS_COMPARE(to_runtime(a), ==, to_runtime(b)), a == b);
            if (b != 0) {
                ASSERT_EQ(result(GRADUS_QUOTIENT), a / b);
                ASSERT_EQ(result(GRADUS_REMAINDER), a % b);
            }
        }
    }
}

TEST(RuntimeInteger, ShiftsMultiplyAndRoundDown) {
    for (const Integer& a : samples()) {
        for (const unsigned amount : {0, 1, 62, 63, 64, 65, 127, 128, 300}) {
            const Integer power = Integer(1) << amount;
            EXPECT_EQ(from_runtime(gradus_calculate(to_runtime(a), GRADUS_LEFT, amount)), a * power);
            EXPECT_EQ(from_runtime(gradus_calculate(to_runtime(a), GRADUS_RIGHT, amount)),
                      floor_divide(a, power));
        }
    }
}

TEST(RuntimeInteger, EveryValueOf128BitsConverts) {
    const gradus_unsigned_wide top = gradus_unsigned_wide{1} << 127;
    EXPECT_EQ(from_runtime(gradus_from_bits(top, 0)), Integer(1) << 127);
    EXPECT_EQ(from_runtime(gradus_from_bits(top, 1)), -(Integer(1) << 127));
    EXPECT_EQ(gradus_to_float(gradus_from_bits(top, 1)), -0x1p127L);
}

} // namespace
