// Integers past 128 bits, in two's complement. They are rare, so the methods are the plainest.
#include <gradus/integer.h>

#include "runtime/vector.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MOST_DIGITS = 1024 };

/// Digits of 64 bits, the lowest first. The sign of the last goes on for ever.
struct number {
    size_t count;
    uint64_t digits[MOST_DIGITS];
};

static bool is_negative(const struct number* number) {
    return (int64_t)number->digits[number->count - 1] < 0;
}

static uint64_t digit(const struct number* number, size_t index) {
    return index < number->count ? number->digits[index] : -(uint64_t)is_negative(number);
}

static void resize(struct number* number, size_t count) {
    if (count > MOST_DIGITS)
        gradus_give_up("an integer in a formula has more than 65,000 bits");
    for (size_t i = number->count; i < count; ++i)
        number->digits[i] = digit(number, i);
    number->count = count;
}

static size_t stored_size(const struct number* number) {
    return offsetof(struct number, digits) + number->count * sizeof(uint64_t);
}

static void set_bits(struct number* number, gradus_unsigned_wide bits) {
    number->count = 2;
    memcpy(number->digits, &bits, sizeof bits);
}

static gradus_unsigned_wide low_bits(const struct number* number) {
    return (gradus_unsigned_wide)digit(number, 1) << 64 | digit(number, 0);
}

static void unpack(struct number* number, gradus_integer value) {
    const struct number* stored = (const struct number*)(uintptr_t)value;
    if (gradus_is_large(value))
        memcpy(number, stored, stored_size(stored));
    else
        set_bits(number, value);
}

static gradus_integer pack(struct number* number) {
    while (number->count > 2 &&
           number->digits[number->count - 1] == (uint64_t)((int64_t)number->digits[number->count - 2] >> 63))
        --number->count;
    const gradus_integer low = (gradus_integer)low_bits(number);
    if (number->count <= 2 && !gradus_is_large(low))
        return low;
    void* stored = memcpy(resize_private(NULL, stored_size(number)), number, stored_size(number));
    return (gradus_integer)((gradus_unsigned_wide)1 << 127 | (uintptr_t)stored);
}

/// Adds or subtracts, within the digits that `sum` has.
static void add(struct number* sum, const struct number* term, bool subtracts) {
    gradus_unsigned_wide carry = subtracts;
    for (size_t i = 0; i < sum->count; ++i, carry >>= 64) {
        carry += (gradus_unsigned_wide)sum->digits[i] + (digit(term, i) ^ -(uint64_t)subtracts);
        sum->digits[i] = (uint64_t)carry;
    }
}

static void negate_if(struct number* number, bool condition) {
    bool carry = true;
    for (size_t i = 0; condition && i < number->count; ++i)
        carry = __builtin_add_overflow(~number->digits[i], (uint64_t)carry, &number->digits[i]);
}

static void multiply(struct number* product, const struct number* factor) {
    resize(product, product->count + factor->count);
    for (size_t i = product->count; i-- > 0;) {
        const uint64_t scale = product->digits[i];
        gradus_unsigned_wide carry = product->digits[i] = 0;
        for (size_t j = i; j < product->count; ++j, carry >>= 64) {
            carry += (gradus_unsigned_wide)scale * digit(factor, j - i) + product->digits[j];
            product->digits[j] = (uint64_t)carry;
        }
    }
}

/// Leaves the quotient in `left` and the remainder in `rest`. Both operands have a digit to spare.
static void divide(struct number* left, struct number* right, struct number* rest) {
    const bool left_is_negative = is_negative(left);
    const bool right_is_negative = is_negative(right);
    negate_if(left, left_is_negative);
    negate_if(right, right_is_negative);
    set_bits(rest, 0);
    resize(rest, right->count);
    for (size_t bit = 64 * left->count; bit-- > 0;) {
        const uint64_t mask = (uint64_t)1 << bit % 64;
        add(rest, rest, false);
        rest->digits[0] |= (left->digits[bit / 64] & mask) != 0;
        add(rest, right, true);
        left->digits[bit / 64] |= mask;
        if (is_negative(rest)) {
            add(rest, right, false);
            left->digits[bit / 64] &= ~mask;
        }
    }
    negate_if(left, left_is_negative != right_is_negative);
    negate_if(rest, left_is_negative);
}

static void shift_right(struct number* result, const struct number* number, size_t amount) {
    result->count = number->count;
    for (size_t i = 0, from = amount / 64; i < result->count; ++i, ++from)
        result->digits[i] =
            (uint64_t)(((gradus_unsigned_wide)digit(number, from + 1) << 64 | digit(number, from)) >>
                       amount % 64);
}

gradus_integer gradus_calculate_large(gradus_integer left, enum gradus_operator op, gradus_integer right) {
    if ((op == GRADUS_QUOTIENT || op == GRADUS_REMAINDER) && !gradus_is_large(left) &&
        !gradus_is_large(right) && right != -1)
        return op == GRADUS_QUOTIENT ? left / right : left % right;

    struct number a;
    struct number b;
    struct number other;
    unpack(&a, left);
    unpack(&b, right);
    resize(&b, b.count + 1);
    resize(&a, a.count < b.count ? b.count : a.count + 1);
    switch (op) {
    case GRADUS_PLUS:
    case GRADUS_MINUS:
        add(&a, &b, op == GRADUS_MINUS);
        break;
    case GRADUS_LEFT:
        set_bits(&b, 0);
        resize(&b, (size_t)right / 64 + 2);
        b.digits[right / 64] = (uint64_t)1 << right % 64;
        multiply(&a, &b);
        break;
    case GRADUS_TIMES:
        multiply(&a, &b);
        break;
    case GRADUS_QUOTIENT:
    case GRADUS_REMAINDER:
        divide(&a, &b, &other);
        return pack(op == GRADUS_QUOTIENT ? &a : &other);
    case GRADUS_RIGHT:
        shift_right(&other, &a, (size_t)right);
        return pack(&other);
    case GRADUS_AND:
    case GRADUS_OR:
    case GRADUS_XOR:
        for (size_t i = 0; i < a.count; ++i) {
            const uint64_t x = a.digits[i];
            const uint64_t y = digit(&b, i);
            a.digits[i] = op == GRADUS_AND ? x & y : op == GRADUS_OR ? x | y : x ^ y;
        }
        break;
    }
    return pack(&a);
}

gradus_integer gradus_from_bits(gradus_unsigned_wide bits, int is_signed) {
    struct number number;
    set_bits(&number, bits);
    if (!is_signed)
        number.digits[number.count++] = 0;
    return pack(&number);
}

int gradus_compare_large(gradus_integer left, gradus_integer right) {
    struct number a;
    struct number b;
    unpack(&a, left);
    unpack(&b, right);
    if (is_negative(&a) != is_negative(&b))
        return is_negative(&a) ? -1 : 1;
    for (size_t i = a.count > b.count ? a.count : b.count; i-- > 0;)
        if (digit(&a, i) != digit(&b, i))
            return digit(&a, i) < digit(&b, i) ? -1 : 1;
    return 0;
}

gradus_unsigned_wide gradus_large_low_bits(gradus_integer value) {
    return low_bits((const struct number*)(uintptr_t)value);
}

long double gradus_to_float(gradus_integer value) {
    if (!gradus_is_large(value))
        return (long double)value;
    const struct number* number = (const struct number*)(uintptr_t)value;
    long double result = is_negative(number) ? -1 : 0;
    for (size_t i = number->count; i-- > 0;)
        result = result * 0x1p64L + (long double)number->digits[i];
    return result;
}

void gradus_show_integer(const char* name, gradus_integer value) {
    if (gradus_is_large(value))
        gradus_show_float(name, gradus_to_float(value));
    else
        gradus_show_wide(name, value);
}
