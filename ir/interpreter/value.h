// Values, and how they lie in memory on x86-64.
#pragma once

#include "ir/interpreter/monitor.h"

#include <span>
#include <variant>

namespace gradus::interpreter {

struct Byte {
    uint8_t bits = 0;
    uint8_t initialised = 0; ///< A mask, since a bit-field sets only part of a byte.
    bool is_address = false; ///< Of a pointer to an object, so another run would hold other bits.

    bool operator==(const Byte&) const = default;
};

using Bytes = std::vector<Byte>;

inline Byte known_byte(uint64_t bits) {
    return {static_cast<uint8_t>(bits), 0xff};
}

inline char character(const Byte& byte, Monitor& monitor) {
    if (byte != known_byte(byte.bits))
        monitor.note_unrepeatable();
    return static_cast<char>(byte.bits);
}

/// Uninitialised; an integer or a pointer; a float; or anything else.
using Value = std::variant<std::monostate, Integer, long double, Bytes>;

inline const Integer& integer(const Value& value) {
    return std::get<Integer>(value);
}

/// The integer modulo 2^64.
inline uint64_t word(const Integer& value) {
    const uint64_t magnitude = *value.backend().limbs();
    return value.backend().sign() ? -magnitude : magnitude;
}

inline uint64_t word(const Value& value) {
    return word(integer(value));
}

bool is_true(const Value& scalar);

/// What the integer becomes at an integral or a pointer type.
Integer wrap(const Integer& value, const ir::Type& type);

/// The nearest value of a float type.
long double round_to(long double value, const ir::Type& type);

/// The value that `bytes` hold. `bit_field` is null for any other lvalue.
Value decode(std::span<const Byte> bytes, const ir::Type& type, const ir::Field* bit_field, Monitor& monitor);

/// Stores the value, as far as both it and `bytes` reach.
void encode(const Value& value, const ir::Type& type, const ir::Field* bit_field, std::span<Byte> bytes);

} // namespace gradus::interpreter
