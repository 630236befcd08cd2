#pragma once

#include "ir/integer.h"

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gradus::ir {

/// No byte outside [lowest_address, address_limit) is ever owned or lent. Proofs rely on it, so every
/// run-time test of ownership must enforce it.
inline constexpr uint64_t lowest_address = uint64_t{1} << 22;
inline constexpr uint64_t address_limit = uint64_t{1} << 47;

struct Type;

struct Field {
    std::string name; ///< Empty for an anonymous struct or union.
    const Type* type = nullptr;
    /// Where the field starts. For a bit-field, where its run of adjacent bit-fields starts.
    uint64_t offset = 0;
    /// Bytes that an access touches: the type's size, or the whole run of bit-fields.
    uint64_t size = 0;
    /// Bytes that `acc` names: `size` and the padding after it. In a union, the whole union.
    uint64_t extent = 0;
    unsigned bit_width = 0;  ///< 0 unless this is a bit-field.
    unsigned bit_offset = 0; ///< From `offset`, least significant bit first.
};

/// A C type. `const` and `restrict` play no part in the meaning. Types are compared by their members,
/// since each typedef name has a Type of its own.
struct Type {
    enum class Kind {
        Void,
        Bool,    ///< 0 or 1. Conversion to it and a load of it compare with 0.
        Integer, ///< Enumerations too.
        Exact,   ///< The unbounded integers of formulas.
        Float,
        Pointer,
        Array,
        Record,
        Function,
        Opaque, ///< Complex numbers, vectors, ...: only copied, or handed to an Opaque instruction.
    };

    Kind kind = Kind::Void;
    uint64_t size = 0; ///< 0 if incomplete. The stride of `void*` and of function pointers is 1.
    uint64_t alignment = 1;
    unsigned bits = 0; ///< Of a Bool (1) or an Integer.
    bool is_signed = false;
    bool is_volatile = false; ///< `volatile` or `_Atomic`: each read gives an unknown value.
    bool is_union = false;
    const Type* element = nullptr; ///< What a Pointer points to, or an Array holds.
    std::optional<uint64_t> count; ///< Of an Array, if declared.
    std::vector<Field> fields;     ///< Of a Record, without unnamed bit-fields.
    /// Of an enumeration. They play no part in the meaning: it holds any value of its integer type.
    std::vector<std::pair<std::string, Integer>> enumerators;

    /// `prefix + name + suffix` declares an assignable object (no top-level `const`) after
    /// Module::declarations; `int (*` and `)[3]`, say. `prefix` ends in a space where a name needs one.
    std::string prefix, suffix;

    [[nodiscard]] bool is_integral() const {
        return kind == Kind::Bool || kind == Kind::Integer || kind == Kind::Exact;
    }
    [[nodiscard]] bool is_pointer() const { return kind == Kind::Pointer; }
    [[nodiscard]] bool is_scalar() const { return is_integral() || is_pointer() || kind == Kind::Float; }

    /// The bounds of a Bool or an Integer.
    [[nodiscard]] Integer min() const;
    [[nodiscard]] Integer max() const;

    /// Bytes between neighbouring elements of a Pointer or an Array.
    [[nodiscard]] uint64_t stride() const;

    /// A declaration of `name`, or without one the type's own name.
    [[nodiscard]] std::string declare(const std::string& name = "") const;
};

/// Owns a module's types, at fixed addresses.
class Types {
public:
    Type* add(Type type) { return &all_.emplace_back(std::move(type)); }

    const Type* void_type();
    const Type* boolean();
    const Type* exact();
    /// A standard integer type of 8, 16, 32, 64 or 128 bits.
    const Type* integer(unsigned bits, bool is_signed);
    const Type* pointer_to(const Type* element);
    const Type* array_of(const Type* element, std::optional<uint64_t> count);

private:
    const Type* named(Type type);

    std::deque<Type> all_;
    std::map<std::string, const Type*> by_name_;
    std::map<const Type*, const Type*> pointers_;
};

} // namespace gradus::ir
