// All that one call is given: its arguments, and the memory that they and the globals lead to.
#pragma once

#include "ir/program.h"
#include "pbt/inputs/layout.h"

namespace gradus::pbt::inputs {

struct Address {
    size_t block = 0;
    int64_t offset = 0;

    bool operator==(const Address&) const = default;
};

/// A `FILE*` that may be written, and has nothing to read.
struct Stream {
    bool operator==(const Stream&) const = default;
};

/// A null pointer is the number 0, and a float of any width a `double`.
using Value = std::variant<Number, double, Address, const ir::Function*, Stream>;

/// Of an integer or a float, as the solver has it.
Number number_in(const Value& value);
/// Whether all its bits are 0.
bool is_zero(const Value& value);

/// What a character of a string shrinks towards. All else shrinks towards 0.
inline constexpr Number simplest_character = 'a';

struct Cell {
    Slot slot;
    Value value;
    bool is_pinned = false; ///< In a guide: other values give way to this one.
};

struct Block {
    /// A parameter or a global; null if the block is made for the call.
    const ir::Variable* variable = nullptr;
    const ir::Type* type = nullptr;         ///< Of the variable, or of each element.
    const ir::Type* pointer_type = nullptr; ///< Of the first pointer to it.
    int64_t size = 0;
    bool is_freeable = false;
    bool is_string = false;
    std::map<Position, Cell> cells; ///< The rest is zero, or in a global as the program starts.

    /// Of whole elements.
    [[nodiscard]] int64_t count() const {
        return type->size == 0 ? 0 : size / static_cast<int64_t>(type->size);
    }
    [[nodiscard]] bool is_node() const { return variable == nullptr && type->kind == ir::Type::Kind::Record; }
    /// Takes `old_count` elements out, and moves the rest to leave room for `new_count`.
    void replace(int64_t first, int64_t old_count, int64_t new_count);
};

struct Input {
    std::vector<Block> blocks; ///< The parameters come first, in their order.
    uint64_t seed = 0;         ///< For <gradus/random.h>.
    /// A pointer inside a struct or an array has a value that no formula speaks of, and `?` may.
    bool guesses_links = false;
    /// It has a function pointer, of whose contract no formula can speak.
    bool guesses_callbacks = false;
    /// It has a pointer of which no formula says where it points.
    bool has_loose_pointers = false;

    /// The structs that are made for the call.
    [[nodiscard]] size_t nodes() const;
    /// Equal only for equal inputs.
    [[nodiscard]] std::string identity() const;
};

} // namespace gradus::pbt::inputs
