// What an object of static duration holds when the program starts.
#pragma once

#include "ir/type.h"

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gradus::ir {

struct Function;
struct Variable;

/// Each byte that it does not list is 0. It may reach past the type's size, in a flexible array member.
struct InitialValue {
    struct Bytes {
        uint64_t offset;
        std::string values;
    };
    struct Address {
        uint64_t offset;
        std::variant<const Variable*, const Function*> target;
        int64_t addend;
    };
    std::vector<Bytes> runs; ///< Disjoint, in order of offset.
    std::vector<Address> addresses;

    /// Joins `values` to what is there with a bitwise or. `offset` is no less than at the last call.
    void set_bits(uint64_t offset, std::string_view values);
};

struct KnownScalar {
    uint64_t offset = 0;
    const Type* type = nullptr; ///< Integral.
    Integer value;
};

/// The integers inside a small Constant, apart from bit-fields and members of unions. Otherwise nothing.
std::vector<KnownScalar> known_scalars(const Variable& variable);

} // namespace gradus::ir
