// Where the scalars of a type lie, and which values they can hold.
#pragma once

#include "ir/initial_value.h"

#include <functional>

namespace gradus::pbt::inputs {

/// An integer. The solver takes a float as a multiple of 1 / `float_unit`, and so serves both.
using Number = __int128;
inline constexpr Number float_unit = Number{1} << 40;
/// A bound of this magnitude stands for no bound.
inline constexpr Number unbounded = Number{1} << 110;
inline constexpr double largest_real = 0x1p50; ///< Of those that are generated.

/// These saturate.
Number to_number(const Integer& value);
Number from_real(long double value);
double to_real(Number value);

inline Number magnitude(Number value) {
    return value < 0 ? -value : value;
}

struct Interval {
    Number low = -unbounded, high = unbounded; ///< Both included.

    [[nodiscard]] bool contains(Number value) const { return low <= value && value <= high; }
    [[nodiscard]] bool contains(const Interval& other) const {
        return low <= other.low && other.high <= high;
    }
    [[nodiscard]] Number nearest(Number value) const { return std::clamp(value, low, high); }
    bool operator==(const Interval&) const = default;
};

/// In bits, from the start of an object.
using Position = int64_t;

inline Position bits_of(uint64_t bytes) {
    return static_cast<Position>(bytes * 8);
}

/// The kind of place that holds one scalar.
struct Slot {
    const ir::Type* type = nullptr;
    const ir::Field* bit_field = nullptr;
    bool is_in_string = false; ///< Before its terminator.

    [[nodiscard]] Position width() const;
    /// Of the numbers that are generated for it.
    [[nodiscard]] Interval range() const;
    [[nodiscard]] bool is_float() const { return type->kind == ir::Type::Kind::Float; }
    /// `char` in any of its forms, such as `uint8_t`.
    [[nodiscard]] bool is_byte() const;
    /// A byte that is known to be no small number: a plain `char`, or any in a string.
    [[nodiscard]] bool is_character() const;
    /// What an integer or a float holds once it has been given the value.
    [[nodiscard]] Number wrapped(Number value) const;
    [[nodiscard]] double rounded(double value) const;
    /// Whether a value of the one can stand for a value of the other.
    [[nodiscard]] bool is_like(const Slot& other) const;
};

/// Visits the scalars of a `type` at `start`, for as long as `visit` returns true. Of a union it visits
/// one member, and of a mutex and its like nothing, since they start as zeros.
bool for_each_slot(const ir::Type& type, Position start,
                   const std::function<bool(Position, const Slot&)>& visit);

/// Such as `.left.keys[2]`; empty for the whole. Nothing if no such scalar lies there.
std::optional<std::string> designator(const ir::Type& type, Position position, const Slot& slot);

/// Whether a value of the type is a pointer or holds one.
bool holds_pointer(const ir::Type& type);
/// Whether the two are one type, under whatever names.
bool is_same_type(const ir::Type& a, const ir::Type& b);
/// Null unless the type is a struct that ends in an array of no length.
const ir::Field* flexible_member(const ir::Type& type);
/// `FILE`.
bool is_stream(const ir::Type& type);

/// What an object holds there when the program starts.
std::string initial_bytes(const ir::InitialValue& value, uint64_t offset, uint64_t count);
double initial_real(const ir::InitialValue& value, uint64_t offset, const ir::Type& type);
Number initial_number(const ir::InitialValue& value, Position position, const Slot& slot);

std::string without_final_zeros(std::string bytes);

} // namespace gradus::pbt::inputs
