/* The unbounded integers of formulas.
 *
 * A value stands for itself unless its high word is the least `long`. Then its low word points to the
 * digits of a number that has no such form. Those are rare, and are never freed. */
#pragma once

#include <gradus/report.h>

typedef gradus_wide gradus_integer;

enum gradus_operator {
    GRADUS_PLUS,
    GRADUS_MINUS,
    GRADUS_TIMES,
    GRADUS_QUOTIENT, /* Truncates. The divisor is not 0. */
    GRADUS_REMAINDER,
    GRADUS_AND,
    GRADUS_OR,
    GRADUS_XOR,
    GRADUS_LEFT, /* The amount is small and not negative. */
    GRADUS_RIGHT
};

GRADUS_ONLY_LOOKS gradus_integer gradus_calculate_large(gradus_integer left, enum gradus_operator op,
                                                        gradus_integer right);
GRADUS_ONLY_LOOKS gradus_integer gradus_from_bits(gradus_unsigned_wide bits, int is_signed);
GRADUS_ONLY_LOOKS int gradus_compare_large(gradus_integer left, gradus_integer right);
GRADUS_ONLY_LOOKS gradus_unsigned_wide gradus_large_low_bits(gradus_integer value);
long double gradus_to_float(gradus_integer value);
__attribute__((__cold__)) void gradus_show_integer(const char* name, gradus_integer value);

GRADUS_INLINE int gradus_is_large(gradus_integer gradus_value) {
    return (unsigned long)(gradus_value >> 64) == 1UL << 63;
}

GRADUS_INLINE gradus_integer gradus_calculate(gradus_integer gradus_left, enum gradus_operator gradus_op,
                                              gradus_integer gradus_right) {
    long gradus_a = (long)gradus_left;
    long gradus_b = (long)gradus_right;
    if (__builtin_expect(gradus_a == gradus_left && gradus_b == gradus_right, 1)) {
        switch (gradus_op) {
        case GRADUS_PLUS:
            return gradus_left + gradus_right;
        case GRADUS_MINUS:
            return gradus_left - gradus_right;
        case GRADUS_TIMES:
            return (gradus_wide)gradus_a * gradus_b;
        case GRADUS_QUOTIENT:
            return gradus_b == -1 ? -gradus_left : gradus_a / gradus_b;
        case GRADUS_REMAINDER:
            return gradus_b == -1 ? 0 : gradus_a % gradus_b;
        case GRADUS_AND:
            return gradus_a & gradus_b;
        case GRADUS_OR:
            return gradus_a | gradus_b;
        case GRADUS_XOR:
            return gradus_a ^ gradus_b;
        case GRADUS_LEFT:
            if (gradus_b < 63)
                return (gradus_wide)gradus_a * (1L << gradus_b);
            break;
        case GRADUS_RIGHT:
            return gradus_a >> (gradus_b < 63 ? gradus_b : 63);
        }
    }
    return gradus_calculate_large(gradus_left, gradus_op, gradus_right);
}

#define GRADUS_COMPARE(left, op, right)                                                                      \
    ({                                                                                                       \
        gradus_integer gradus_left = (left), gradus_right = (right);                                         \
        __builtin_expect(gradus_is_large(gradus_left) || gradus_is_large(gradus_right), 0)                   \
            ? gradus_compare_large(gradus_left, gradus_right) op 0                                           \
            : gradus_left op gradus_right;                                                                   \
    })

/* The value modulo 2 to the 128. */
GRADUS_INLINE gradus_unsigned_wide gradus_low_bits(gradus_integer gradus_value) {
    return gradus_is_large(gradus_value) ? gradus_large_low_bits(gradus_value)
                                         : (gradus_unsigned_wide)gradus_value;
}
