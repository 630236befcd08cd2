#include "ir/interpreter/value.h"

#include "ir/overloaded.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace gradus::interpreter {
namespace {

using Kind = ir::Type::Kind;

Integer wrap_to_bits(const Integer& value, unsigned bits, bool is_signed) {
    if (bits <= 64) {
        const unsigned spare = 64 - bits;
        const uint64_t top = word(value) << spare;
        return is_signed ? Integer(static_cast<int64_t>(top) >> spare) : Integer(top >> spare);
    }
    const Integer modulus = Integer(1) << bits;
    const Integer low = (value % modulus + modulus) % modulus;
    return is_signed && bit_test(low, bits - 1) ? low - modulus : low;
}

/// Calls `use` with a zero of the host's type for this float type.
template <class Use>
auto with_host_float(const ir::Type& type, Use use) {
    return type.size == 4 ? use(0.0F) : type.size == 8 ? use(0.0) : use(0.0L);
}

/// A `long double` ends in padding.
size_t float_bytes(const ir::Type& type) {
    return std::min<size_t>(type.size, 10);
}

long double decode_float(std::span<const Byte> bytes, const ir::Type& type) {
    std::array<uint8_t, sizeof(long double)> raw{};
    std::ranges::transform(bytes, raw.begin(), &Byte::bits);
    return with_host_float(type, [&](auto host) -> long double {
        std::memcpy(&host, raw.data(), sizeof host);
        return host;
    });
}

void encode_float(long double value, const ir::Type& type, std::span<Byte> bytes) {
    std::array<uint8_t, sizeof(long double)> raw{};
    with_host_float(type, [&](auto host) {
        host = static_cast<decltype(host)>(value);
        std::memcpy(raw.data(), &host, sizeof host);
    });
    std::ranges::transform(std::span(raw).first(float_bytes(type)), bytes.begin(), known_byte);
}

Integer decode_unsigned(std::span<const Byte> bytes) {
    if (bytes.size() > 8)
        return decode_unsigned(bytes.subspan(8)) << 64 | decode_unsigned(bytes.first(8));
    uint64_t bits = 0;
    for (size_t i = 0; i < bytes.size(); ++i)
        bits |= uint64_t{bytes[i].bits} << (8 * i);
    return bits;
}

void encode_integer(const Integer& value, bool is_address, std::span<Byte> bytes) {
    const uint64_t bits = word(value);
    for (size_t i = 0; i < std::min<size_t>(bytes.size(), 8); ++i)
        bytes[i] = {static_cast<uint8_t>(bits >> (8 * i)), 0xff, is_address};
    if (bytes.size() > 8)
        encode_integer(wrap_to_bits(value, 8 * bytes.size(), false) >> 64, false, bytes.subspan(8));
}

Integer decode_bit_field(std::span<const Byte> bytes, const ir::Field& field, Monitor& monitor) {
    Integer value;
    for (unsigned i = 0; i < field.bit_width; ++i) {
        const Byte& byte = bytes[(field.bit_offset + i) / 8];
        const unsigned mask = 1U << (field.bit_offset + i) % 8;
        if ((byte.initialised & mask) == 0 || byte.is_address)
            monitor.note_unrepeatable();
        if ((byte.bits & mask) != 0)
            bit_set(value, i);
    }
    return wrap_to_bits(value, field.bit_width, field.type->is_signed);
}

void encode_bit_field(const Integer& value, const ir::Field& field, std::span<Byte> bytes) {
    const Integer bits = wrap_to_bits(value, field.bit_width, false);
    for (unsigned i = 0; i < field.bit_width; ++i) {
        Byte& byte = bytes[(field.bit_offset + i) / 8];
        const unsigned mask = 1U << (field.bit_offset + i) % 8;
        byte.initialised |= mask;
        byte.bits = bit_test(bits, i) ? byte.bits | mask : byte.bits & ~mask;
    }
}

} // namespace

bool is_true(const Value& scalar) {
    const auto* real = std::get_if<long double>(&scalar);
    return real != nullptr ? *real != 0 : !integer(scalar).is_zero();
}

Integer wrap(const Integer& value, const ir::Type& type) {
    switch (type.kind) {
    case Kind::Bool:
        return value.is_zero() ? 0 : 1;
    case Kind::Integer:
        return wrap_to_bits(value, type.bits, type.is_signed);
    case Kind::Pointer:
        return word(value);
    default:
        return value;
    }
}

long double round_to(long double value, const ir::Type& type) {
    return with_host_float(type,
                           [&](auto host) -> long double { return static_cast<decltype(host)>(value); });
}

Value decode(std::span<const Byte> bytes, const ir::Type& type, const ir::Field* bit_field,
             Monitor& monitor) {
    if (!type.is_scalar()) {
        monitor.step_over(bytes.size());
        return Bytes(bytes.begin(), bytes.end());
    }
    if (bit_field != nullptr)
        return decode_bit_field(bytes, *bit_field, monitor);

    bytes = bytes.first(type.kind == Kind::Float ? float_bytes(type) : type.size);
    Value value =
        type.kind == Kind::Float ? Value(decode_float(bytes, type)) : wrap(decode_unsigned(bytes), type);
    const bool is_address = type.is_pointer() && word(value) >= ir::lowest_address;
    for (const Byte& byte : bytes)
        if (byte.initialised != 0xff || byte.is_address != is_address)
            monitor.note_unrepeatable();
    return value;
}

void encode(const Value& value, const ir::Type& type, const ir::Field* bit_field, std::span<Byte> bytes) {
    match(
        value, [&](std::monostate) { std::ranges::fill(bytes, Byte()); },
        [&](const Integer& number) {
            if (bit_field != nullptr)
                encode_bit_field(number, *bit_field, bytes);
            else
                encode_integer(number, type.is_pointer() && word(number) >= ir::lowest_address, bytes);
        },
        [&](long double real) { encode_float(real, type, bytes); },
        [&](const Bytes& whole) {
            std::copy_n(whole.begin(), std::min(whole.size(), bytes.size()), bytes.begin());
        });
}

} // namespace gradus::interpreter
