// Unknown numbers and what is known of them. Each term has an interval, and narrowing one narrows the terms
// that it is made of and those that it is part of. Whatever is ruled out is impossible, but what is left need
// not be possible.
#pragma once

#include "pbt/inputs/layout.h"

namespace gradus::pbt::inputs {

Number floor_quotient(Number a, Number b);
Number ceiling_quotient(Number a, Number b);

/// A node of the store plus a constant, or just the constant. A truth is 0 or 1.
struct Term {
    Term(Number offset = 0, int node = -1) : offset(offset), node(node) {}

    Number offset;
    int node;

    [[nodiscard]] Term plus(Number more) const;
    auto operator<=>(const Term&) const = default;
};

/// Each is total: what C leaves undefined is 0.
enum class Op {
    Unknown,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Least,
    Greatest,
    Equal,
    AtMost,
    Choose, ///< The second operand if the first is true, and otherwise the third.
    Wrap,   ///< The first operand, into the range from the second to the third.
};

struct Unknown {
    Slot slot;
    std::optional<Number> wish; ///< The value that it gets if nothing speaks against it.
    bool is_pinned = false;
    int node = 0;
};

class Store {
public:
    Term unknown(Unknown unknown, Interval range);
    Term apply(Op op, Term a, Term b, Term c = {});
    /// As a conversion to the integer does.
    Term wrapped(Term number, const Slot& slot);
    Term truth(Term number);
    Term negation(Term truth);

    [[nodiscard]] Interval range(Term term) const;
    /// Nothing unless one value is left.
    [[nodiscard]] std::optional<Number> value(Term term) const;

    /// False on a contradiction, after which only `undo` makes sense.
    [[nodiscard]] bool narrow(Term term, Interval range);
    [[nodiscard]] bool fix(Term term, Number value) { return narrow(term, {value, value}); }

    /// What the term comes to if each unknown has the value that `choose` gives it.
    Number estimate(Term term, const std::function<Number(size_t unknown)>& choose) const;
    /// The index of an unknown on which the value still depends.
    [[nodiscard]] std::optional<size_t> first_open(Term term) const;

    /// The index of the unknown that the term just is, if that has no value yet.
    [[nodiscard]] std::optional<size_t> open_unknown(Term term) const;

    struct Mark {
        size_t nodes, unknowns, trail;
    };
    [[nodiscard]] Mark mark() const { return {nodes_.size(), unknowns.size(), trail_.size()}; }
    void undo(const Mark& mark);

    std::vector<Unknown> unknowns;
    uint64_t effort = 0; ///< Steps so far. `undo` takes none back.

private:
    struct Node {
        Op op;
        std::array<Term, 3> operands;
        Interval range;
        size_t unknown = 0;
        std::vector<int> users;
        bool is_pending = false;
    };

    [[nodiscard]] Term settled(Term term) const;
    std::optional<Term> simplified(Op op, Term a, Term b, Term c);
    [[nodiscard]] const Node* node_with(Op op, Term term) const;
    Term intern(Op op, const std::array<Term, 3>& operands);
    bool tighten(Term term, Interval range);
    bool revise(int index);
    bool revise_product(Term factor, Interval other, Interval product);
    bool revise_remainder(Term dividend, Number divisor, Number rest);
    bool exclude(Term term, Interval other);

    std::vector<Node> nodes_;
    std::vector<std::pair<int, Interval>> trail_;
    std::vector<int> pending_;
};

} // namespace gradus::pbt::inputs
