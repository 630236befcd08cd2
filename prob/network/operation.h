// The operations of a network, on single values. Each is total, and is C's wherever C defines it.
#pragma once

#include "ir/floats.h"

#include <array>
#include <bit>
#include <cmath>

namespace gradus::prob {

/// An integer, extended from its kind to 64 bits; or the bits of a `double`, which a `float` is widened to.
using Word = uint64_t;

/// A pointer is a U64.
enum class Kind : uint8_t { Bool, I8, U8, I16, U16, I32, U32, I64, U64, F32, F64 };

constexpr bool is_float(Kind kind) {
    return kind >= Kind::F32;
}

constexpr bool is_signed(Kind kind) {
    return kind == Kind::I8 || kind == Kind::I16 || kind == Kind::I32 || kind == Kind::I64;
}

constexpr unsigned size_of(Kind kind) {
    return 0x8'4'88'44'22'11'1 >> (4 * static_cast<unsigned>(kind)) & 15;
}

inline double as_float(Word word) {
    return std::bit_cast<double>(word);
}

inline Word word_of(double value) {
    return std::bit_cast<Word>(value);
}

inline int64_t as_signed(Word word) {
    return static_cast<int64_t>(word);
}

inline double as_number(Word word, Kind kind) {
    return is_float(kind)      ? as_float(word)
           : kind == Kind::U64 ? static_cast<double>(word)
                               : static_cast<double>(as_signed(word));
}

inline Word wrap(Word word, Kind kind) {
    const unsigned spare = 64 - 8 * size_of(kind);
    return is_signed(kind) ? as_signed(word << spare) >> spare : word << spare >> spare;
}

inline Word round_to(double value, Kind kind) {
    return word_of(kind == Kind::F32 ? static_cast<float>(value) : value);
}

// Each with its number of operands. The kind of an operation is that of its result, or of its operands if it
// gives a truth value. `Offset` is `a + b * c`, for a pointer `a` and a constant `c`.
// clang-format off
#define GRADUS_OPERATIONS(X)                                                                                 \
    X(Add, 2) X(Subtract, 2) X(Multiply, 2) X(Divide, 2) X(Remainder, 2) X(And, 2) X(Or, 2) X(Xor, 2)        \
    X(ShiftLeft, 2) X(ShiftRight, 2) X(Wrap, 1) X(Offset, 3) X(Select, 3) X(FromSigned, 1)                   \
    X(FromUnsigned, 1)                                                                                       \
    X(Not, 1) X(AddOverflows, 2) X(SubtractOverflows, 2) X(MultiplyOverflows, 2)                             \
    X(Less, 2) X(LessEqual, 2) X(Equal, 2) X(FloatLess, 2) X(FloatLessEqual, 2) X(FloatEqual, 2)             \
    X(FloatAdd, 2) X(FloatSubtract, 2) X(FloatMultiply, 2) X(FloatDivide, 2) X(Abs, 1) X(Narrow, 1)          \
    X(Truncate, 1)

enum class Op : uint8_t {
#define GRADUS_NAME(name, arity) name,
    GRADUS_OPERATIONS(GRADUS_NAME)
#undef GRADUS_NAME
    Math,
    Constant,
    Undefined, ///< Such as an uninitialised value.
    Draw,
    Quantile, ///< Uniform from 0 to 1, but told apart only as far as Network::cuts say.
};
// clang-format on

constexpr bool is_comparison(Op op) {
    return op >= Op::Less && op <= Op::FloatEqual;
}

constexpr bool gives_truth(Op op) {
    return op >= Op::Not && op <= Op::FloatEqual;
}

constexpr bool takes_floats(Op op) {
    return op >= Op::FloatLess && op <= Op::Math;
}

/// Of an operation before Math.
constexpr unsigned arity_of(Op op) {
#define GRADUS_ARITY(name, arity) arity,
    constexpr std::array<uint8_t, static_cast<size_t>(Op::Math)> arities = {GRADUS_OPERATIONS(GRADUS_ARITY)};
#undef GRADUS_ARITY
    return arities[static_cast<size_t>(op)];
}

inline Word divide(Kind kind, Word a, Word b) {
    if (b == 0 || !is_signed(kind))
        return b == 0 ? 0 : a / b;
    return as_signed(b) == -1 ? wrap(-a, kind) : as_signed(a) / as_signed(b);
}

/// Of an operation before Math. Where `op` is a constant, only its own case is left.
[[gnu::always_inline]] inline Word compute(Op op, Kind kind, Word a, Word b, Word c) {
    int64_t exact = 0;
    const auto is_cut = [&] { return wrap(exact, kind) != static_cast<Word>(exact); };
    // clang-format off
    switch (op) {
    case Op::Add: return wrap(a + b, kind);
    case Op::Subtract: return wrap(a - b, kind);
    case Op::Multiply: return wrap(a * b, kind);
    case Op::Divide: return divide(kind, a, b);
    case Op::Remainder: return b == 0 ? 0 : wrap(a - divide(kind, a, b) * b, kind);
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::ShiftLeft: return wrap(a << (b & 63), kind);
    case Op::ShiftRight: return is_signed(kind) ? as_signed(a) >> (b & 63) : a >> (b & 63);
    case Op::Wrap: return wrap(a, kind);
    case Op::Offset: return a + b * c;
    case Op::Select: return a != 0 ? b : c;
    case Op::FromSigned: return word_of(kind == Kind::F32 ? float(as_signed(a)) : double(as_signed(a)));
    case Op::FromUnsigned: return word_of(kind == Kind::F32 ? float(a) : double(a));
    case Op::Not: return a == 0;
    case Op::AddOverflows: return __builtin_add_overflow(as_signed(a), as_signed(b), &exact) || is_cut();
    case Op::SubtractOverflows: return __builtin_sub_overflow(as_signed(a), as_signed(b), &exact) || is_cut();
    case Op::MultiplyOverflows: return __builtin_mul_overflow(as_signed(a), as_signed(b), &exact) || is_cut();
    case Op::Less: return kind == Kind::U64 ? a < b : as_signed(a) < as_signed(b);
    case Op::LessEqual: return kind == Kind::U64 ? a <= b : as_signed(a) <= as_signed(b);
    case Op::Equal: return a == b;
    case Op::FloatLess: return as_float(a) < as_float(b);
    case Op::FloatLessEqual: return as_float(a) <= as_float(b);
    case Op::FloatEqual: return as_float(a) == as_float(b);
    // A `double` has enough digits that rounding twice gives what `float` arithmetic does.
    case Op::FloatAdd: return round_to(as_float(a) + as_float(b), kind);
    case Op::FloatSubtract: return round_to(as_float(a) - as_float(b), kind);
    case Op::FloatMultiply: return round_to(as_float(a) * as_float(b), kind);
    case Op::FloatDivide: return round_to(as_float(a) / as_float(b), kind);
    case Op::Abs: return word_of(std::fabs(as_float(a)));
    case Op::Narrow: return round_to(as_float(a), Kind::F32);
    case Op::Truncate: return std::fabs(as_float(a)) < 0x1p63 ? wrap(int64_t(as_float(a)), kind) : 0;
    default: return 0;
    }
    // clang-format on
}

inline Kind result_kind(const ir::MathFunction& function) {
    return function.is_test ? Kind::I32 : function.size == 4 ? Kind::F32 : Kind::F64;
}

inline Word compute(const ir::MathFunction& function, Word a, Word b) {
    const double result = function.compute(as_float(a), as_float(b));
    return function.is_test ? static_cast<int64_t>(result) : word_of(result);
}

} // namespace gradus::prob
