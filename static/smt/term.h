// Terms over unbounded integers and Booleans. They are immutable and interned, and the operators simplify
// as they build, so that most equal terms are the same term and most goals never reach the solver.
#pragma once

#include "static/smt/interval.h"

#include <boost/container/small_vector.hpp>

#include <deque>
#include <functional>
#include <span>
#include <unordered_set>
#include <vector>

namespace gradus::smt {

enum class Op : uint8_t {
    Symbol,
    /// `constant + sum of coefficient * operand`, over operands that are no Sum, in order of their ids.
    Sum,
    Product,     ///< Of operands that are no Sum and no Product.
    Quotient,    ///< Truncated; 0 if the divisor is 0.
    Remainder,   ///< Of Quotient.
    FloorDivide, ///< By `constant`, which is positive.
    Modulo,      ///< Of FloorDivide.
    BitAnd,
    BitOr,
    BitXor,
    Select, ///< If, then, else.
    Sealed, ///< Its operand, as one summand, which keeps sums short.
    // Booleans.
    AtMost, ///< `operand <= constant`. The operand has no constant part and a positive first coefficient.
    Equals, ///< `operand == constant`, likewise.
    Not,
    All, ///< Of no operands, true.
};

struct Node;
class Terms;

class Term {
public:
    Term() = default;
    explicit Term(const Node* node) : node_(node) {}

    /// Identity. `equal` builds the term.
    bool operator==(const Term&) const = default;
    /// There is no conversion to `bool`, since `!`, `&&` and `||` build terms.
    [[nodiscard]] bool is_null() const { return node_ == nullptr; }
    const Node* operator->() const { return node_; }

    [[nodiscard]] bool is_true() const;
    [[nodiscard]] bool is_false() const;
    /// The value, if this is an integer constant.
    [[nodiscard]] const Integer* constant() const;

private:
    const Node* node_ = nullptr;
};

struct SymbolTraits {
    bool is_address = false;       ///< Models keep such symbols far apart where they can.
    bool is_uninitialised = false; ///< It stands for an indeterminate value.
    /// It stands for something that is not modelled, so a model of it may match no run.
    bool is_approximate = false;
};

// NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector of one size never allocates.
struct Node {
    Op op = Op::Symbol;
    boost::container::small_vector<Term, 3> operands;
    std::vector<Integer> coefficients;
    Integer constant;

    // Not part of its identity.
    Terms* terms = nullptr;
    uint32_t id = 0;     ///< In order of creation.
    Interval bounds;     ///< Whatever values its symbols take. Of a Boolean, within 0 and 1.
    SymbolTraits traits; ///< `is_approximate` spreads to every term that has the symbol in it.

    [[nodiscard]] bool is_boolean() const { return op >= Op::AtMost; }
};

/// Makes and owns terms.
class Terms {
public:
    Terms();
    Terms(const Terms&) = delete;
    Terms& operator=(const Terms&) = delete;

    [[nodiscard]] Term truth(bool value) const { return value ? true_ : false_; }
    Term number(const Integer& value);
    /// A new integer unknown.
    Term symbol(Interval bounds, SymbolTraits traits = {});
    /// A new Boolean unknown.
    Term flag(SymbolTraits traits = {});
    Term all_of(std::span<const Term> conjuncts);
    Term any_of(std::span<const Term> disjuncts);

    /// The one term like `node`, which must be in normal form.
    Term intern(Node node);

private:
    struct Hash {
        size_t operator()(const Node* node) const;
    };
    struct Same {
        bool operator()(const Node* a, const Node* b) const;
    };

    const Node* adopt(Node node);

    std::deque<Node> nodes_;
    std::unordered_set<const Node*, Hash, Same> interned_;
    Term true_, false_;
};

/// The bounds of a term that is no symbol, from those of its operands.
Interval bounds_from_operands(const Node& node, const std::function<Interval(Term)>& bounds_of);

/// Calls `visit` on each symbol in the term, once.
void for_each_symbol(Term term, const std::function<void(Term)>& visit);

Term operator!(Term a);
Term operator&&(Term a, Term b);
Term operator||(Term a, Term b);
Term implies(Term premise, Term conclusion);
/// If-then-else, of two integers or two Booleans.
Term select(Term condition, Term if_true, Term if_false);

Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator*(Term a, Term b);
Term operator+(Term a, const Integer& b);
Term operator*(Term a, const Integer& b);
Term operator-(Term a);
Term quotient(Term a, Term b);
Term remainder(Term a, Term b);
Term floor_divide(Term a, const Integer& divisor);
Term modulo(Term a, const Integer& divisor);
/// In two's complement of unbounded width. `op` is BitAnd, BitOr or BitXor.
Term bitwise(Op op, Term a, Term b);
/// The value in `range` that is congruent to `a`, modulo the size of the range.
Term wrap(Term a, const Interval& range);
/// A term congruent to `a` modulo `divisor`, without the reductions that make no difference to that.
Term unreduced(Term a, const Integer& divisor);

Term equal(Term a, Term b);
Term equal(Term a, const Integer& b);
Term operator<=(Term a, Term b);
Term operator<(Term a, Term b);
Term within(Term a, const Interval& range);

/// `a - b` if that is evidently constant. It builds no term.
std::optional<Integer> distance(Term a, Term b);
bool is_evidently_multiple(Term a, const Integer& divisor);

/// A term as `factor * core + offset`, where `core` is as the operand of AtMost. Null if it is constant.
struct Scaled {
    Term core;
    Integer factor, offset;
};
Scaled as_scaled(Term a);

} // namespace gradus::smt
