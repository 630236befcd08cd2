// Memory that is partly decided. A pointer is open until something needs it to be null, or to point
// somewhere, and a cell exists once a formula has read it. A sketch is copied before each choice.
#pragma once

#include "pbt/inputs/input.h"
#include "pbt/inputs/store.h"

namespace gradus::pbt::inputs {

/// An earlier input that the new one is to resemble, as far as the formula allows.
struct Guide {
    const Input* input = nullptr;
    /// The new one gets no block that the guide lacks, and where that has no value, the simplest.
    bool is_strict = false;
};

/// Null unless the guide has an address there.
inline const Address* address_in(const std::optional<Value>& hint) {
    return hint ? std::get_if<Address>(&*hint) : nullptr;
}

inline std::optional<Value> value_in(const Cell* hint) {
    return hint != nullptr ? std::optional(hint->value) : std::nullopt;
}

/// A number, or a pointer at an offset in bytes from an object. A struct is its address.
struct Symbolic {
    static constexpr int no_object = -1, null = 0;

    Term term;
    int object = no_object;

    auto operator<=>(const Symbolic&) const = default;
};

/// Bytes that a formula names. Those of one group do not overlap, nor do a loan's and `owned` ones.
struct Claim {
    static constexpr int owned = 0; ///< Loans count upwards from here, and what stands for `?` downwards.

    int64_t begin, end;
    int group;
};

struct Object {
    enum class State { Open, Live, Merged };
    struct Entry {
        Slot slot;
        Symbolic value;
    };

    State state = State::Open;
    Symbolic target; ///< What it has been merged into.
    const ir::Variable* variable = nullptr;
    const ir::Function* function = nullptr;
    const ir::Type* pointer_type = nullptr;
    const ir::Type* type = nullptr;
    int64_t origin = 0;         ///< Where a `type` lies in it.
    int64_t begin = 0, end = 0; ///< Of all that has been named or read.
    std::optional<int64_t> size_to_free;
    bool is_string = false;
    std::vector<Claim> claims;
    std::map<Position, Entry> cells;
    std::optional<Value> hint; ///< What the guide has in its place.
};

/// A string whose length has been spoken of.
struct Text {
    Symbolic start;
    Term length;
    Number limit;            ///< Nothing is said of the bytes from here on.
    bool is_spelled = false; ///< Its cells say what its length is.
};

/// Whatever returns a `bool` here returns false on a contradiction.
class Sketch {
public:
    Sketch(Store& store, const Guide& guide, const ir::Function& function);

    Symbolic address_of(const ir::Variable& variable);
    Symbolic address_of(const ir::Function& function);
    /// Its object is not a merged one.
    [[nodiscard]] Symbolic resolve(Symbolic pointer) const;
    [[nodiscard]] bool is_open(const Symbolic& pointer) const;

    /// Makes the pointer point to an object.
    [[nodiscard]] bool give_life(const Symbolic& pointer);
    /// Notes that a `type` lies there, which tells what a `void*` points to, or what encloses a member.
    void view(const Symbolic& pointer, const ir::Type& type);
    /// The object must be live.
    Symbolic load(int object, Position position, const Slot& slot);
    [[nodiscard]] bool claim(int object, const Claim& claim);
    /// The pointer must be resolved and live, and its offset known.
    Term length_of(const Symbolic& start, Number limit);
    [[nodiscard]] bool spell(size_t text);

    /// A truth, or nothing if it is still a free choice.
    [[nodiscard]] std::optional<Term> equality(Symbolic a, Symbolic b) const;
    [[nodiscard]] bool unite(Symbolic a, Symbolic b);
    [[nodiscard]] bool separate(Symbolic a, Symbolic b);
    /// Puts `other` at an unknown number of elements from `base`, unless it has a place already.
    [[nodiscard]] bool gather(Symbolic base, Symbolic other, int64_t stride);

    /// What the guide has for the pointer, and for a cell of an object.
    [[nodiscard]] std::optional<Value> hint_of(Symbolic pointer) const;
    [[nodiscard]] const Cell* hint_at(const std::optional<Value>& start, Position position,
                                      const Slot& slot) const;

    std::vector<Object> objects; ///< Null, then the parameters.
    std::vector<Text> texts;
    size_t made = 0; ///< Live objects that are no variables.
    /// The numbers that memory holds after the call, as far as `ensures` is taken into account.
    std::map<std::pair<int, Position>, Term> afterwards;

private:
    Symbolic add(Object object);
    Symbolic constant_at(const ir::Variable& variable, Position position, const Slot& slot);
    [[nodiscard]] std::optional<Number> hinted_length(const Symbolic& start) const;
    [[nodiscard]] bool can_merge(const Symbolic& a, const Symbolic& b) const;
    [[nodiscard]] bool absorb(int kept, const Object& lost, int64_t shift);

    Store* store_;
    const Guide* guide_;
    std::vector<std::pair<Symbolic, Symbolic>> unequal_;
};

} // namespace gradus::pbt::inputs
