// The generator's rough model of what the code at some place may do. Where the model is wrong, the program
// merely fails a check.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace gradus::pbt::generator {

/// What can be held of a `struct cell`.
enum Part : unsigned {
    A = 1,
    B = 2,
    Row = 4,    ///< An array.
    Narrow = 8, ///< A byte and two bit-fields.
    Next = 16,
    Right = 32, ///< To free it.
    Tail = 64,  ///< The list that starts at `next`.
    Whole = A | B | Row | Narrow | Next,
    Everything = Whole | Right | Tail,
};

using Parts = unsigned;

inline bool includes(Parts parts, Parts wanted) {
    return (wanted & ~parts) == 0;
}

struct Rights {
    Parts read = 0; ///< Includes `write`.
    Parts write = 0;

    static Rights owning(Parts parts) { return {parts, parts}; }

    [[nodiscard]] bool covers(Rights other) const {
        return includes(read, other.read) && includes(write, other.write);
    }
    [[nodiscard]] Rights operator&(Rights other) const { return {read & other.read, write & other.write}; }
    /// What stays available beside a claim on the same cell.
    [[nodiscard]] Rights beside(Rights claim) const { return {read & ~claim.write, write & ~claim.read}; }
};

/// A pointer to a cell, or a variable that is memory.
struct Object {
    std::string name;
    Rights rights;
    Parts pinned = 0;      ///< Needed later, so not to be freed or given away for good.
    bool is_alias = false; ///< It may be the same cell as another.
    bool is_cell = true;
};

/// An integer lvalue.
struct Place {
    std::string text;
    std::optional<size_t> object; ///< Its index in the scope, if the place is memory.
    Parts part = A;
};

struct Fact {
    std::string formula;
    std::optional<Place> reads;
};

struct Scope {
    std::vector<Object> objects;
    std::vector<Place> places;      ///< Besides the fields of the cells.
    std::vector<std::string> fixed; ///< Integers that are not to be assigned.
    std::vector<Fact> facts;        ///< Each was true once.
    std::vector<std::string> jumps; ///< Statements that leave this place, such as `break;`.
    unsigned depth = 0;
    bool is_imprecise = false;
    bool is_reckless = false; ///< Rights are ignored.

    [[nodiscard]] bool may_read(const Place& place) const {
        return !place.object || includes(objects[*place.object].rights.read, place.part);
    }
    [[nodiscard]] bool may_write(const Place& place) const {
        return !place.object || includes(objects[*place.object].rights.write, place.part);
    }
};

/// A formula about one cell.
struct Share {
    std::string formula;
    Rights claims;
    Rights grants; ///< What it gives on every path.
    bool is_imprecise = false;

    /// It may be false of a cell that is held.
    [[nodiscard]] bool is_doubtful() const { return formula.starts_with("hazy"); }
};

/// What a caller must know of a function. The three cells are the global `g`, `p` and `q`.
struct Signature {
    std::string name;
    std::array<Rights, 3> needs;
    std::array<Parts, 3> keeps = {}; ///< What does not come back.
    bool allows_aliases = false;
    bool has_doubtful_precondition = false;
    bool is_imprecise = false;
};

} // namespace gradus::pbt::generator
