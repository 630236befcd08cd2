// Terms over unbounded integers and Booleans. They are immutable and interned, and the operators simplify
// as they build, so that most equal terms are the same term and most goals never reach the solver.
#pragma once

#include "static/smt/interval.h"

#include <boost/container/small_vector.hpp>

#include <array>
#include <deque>
#include <functional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>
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
    /// Its first operand, as one summand, which keeps sums short. A second only passes on its traits.
    Sealed,
    /// An unknown function, named by the symbol that is the first operand, of the other operands.
    Apply,
    /// Low, high, body: the least value in [low, high) of the variable number `constant` for which the body
    /// is true, or else the greater of the two bounds. Both quantifiers are comparisons with it.
    First,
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
    const Node& operator*() const { return *node_; }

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
    /// It names a function whose values only a definition can settle, so a model may not choose them.
    bool is_defined = false;
};

inline constexpr unsigned variable_limit = 31;
inline constexpr uint32_t binder_bit = uint32_t{1} << variable_limit;

// NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector of one size never allocates.
struct Node {
    Op op = Op::Symbol;
    boost::container::small_vector<Term, 3> operands;
    std::vector<Integer> coefficients;
    Integer constant;

    // Not part of its identity.
    Terms* terms = nullptr;
    uint32_t id = 0; ///< In order of creation.
    Interval bounds; ///< Whatever values its symbols take. Of a Boolean, within 0 and 1.
    /// An Apply has those of its function. `is_approximate` spreads to every term that has the symbol in it.
    SymbolTraits traits;
    /// It has a First or a defined function in it, whose meaning the solver learns one instance at a time.
    bool needs_instances = false;
    /// A bit for each variable of an enclosing First that it mentions, and `binder_bit` for any binder.
    uint32_t variables = 0;

    [[nodiscard]] bool is_boolean() const { return op >= Op::AtMost; }
    [[nodiscard]] bool is_comparison() const { return op == Op::AtMost || op == Op::Equals; }
    /// It mentions no variable of an enclosing First. It may mention binders.
    [[nodiscard]] bool is_ground() const { return (variables & ~binder_bit) == 0; }
    /// Whether a model gives it a value of its own.
    [[nodiscard]] bool is_unknown() const { return op == Op::Symbol || op == Op::Apply; }
};

/// Makes and owns terms.
class Terms {
public:
    Terms();
    Terms(const Terms&) = delete;
    Terms& operator=(const Terms&) = delete;

    [[nodiscard]] Term truth(bool value) const { return value ? true_ : false_; }
    Term number(const Integer& value);
    /// A new integer unknown. It is a function of the open binders, since it may differ with each of them.
    Term symbol(Interval bounds, SymbolTraits traits = {});
    /// A new name for `apply`, with the bounds of its values.
    Term function(Interval bounds, SymbolTraits traits = {});
    /// A new symbol that a term may later be abstracted over.
    Term binder(Interval bounds);
    /// The variable of a First with this number, which is less than `variable_limit`.
    Term variable(unsigned number);
    /// The same value, marked as resting on something that is not modelled.
    Term approximately(Term value);
    /// A new Boolean unknown.
    Term flag(SymbolTraits traits = {});
    Term all_of(std::span<const Term> conjuncts);
    Term any_of(std::span<const Term> disjuncts);

    /// The one term like `node`, which must be in normal form.
    Term intern(Node node);

    /// No term with a smaller id depends on the value of this symbol, or of this application to constants.
    [[nodiscard]] uint32_t oldest_dependent(Term point) const;

    /// The binders of the quantifiers whose bodies are being built, outermost first.
    std::vector<Term> open_binders;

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
    /// By a function's id, that of its first application to what is not constant.
    std::unordered_map<uint32_t, uint32_t> first_symbolic_applications_;
    Term true_, false_, approximation_;
    std::array<Term, variable_limit> variables_;
};

/// Sets the open binders, for as long as this lives.
class BinderScope {
public:
    BinderScope(Terms& terms, std::vector<Term> binders)
        : terms_(terms), outer_(std::exchange(terms.open_binders, std::move(binders))) {}
    /// Opens one more.
    explicit BinderScope(Term binder) : terms_(*binder->terms), outer_(terms_.open_binders) {
        terms_.open_binders.push_back(binder);
    }
    BinderScope(const BinderScope&) = delete;
    BinderScope& operator=(const BinderScope&) = delete;
    ~BinderScope() { terms_.open_binders = std::move(outer_); }

private:
    Terms& terms_;
    std::vector<Term> outer_;
};

/// The bounds of a term that is no symbol, from those of its operands.
Interval bounds_from_operands(const Node& node, const std::function<Interval(Term)>& bounds_of);

/// Calls `visit` on the term and on its parts, once each. It goes inside those for which `visit` is true.
void for_each_part(Term term, const std::function<bool(Term)>& visit);

/// With no arguments, it is the function's own symbol.
Term apply(Term function, std::span<const Term> arguments);

/// Whether all the arguments of an Apply are constants.
bool is_point(Term application);

Term operator!(Term a);
/// The condition, without its Not if it has one.
Term atom_of(Term condition);
Term operator&&(Term a, Term b);
Term operator||(Term a, Term b);
Term implies(Term premise, Term conclusion);
/// If-then-else, of two integers or two Booleans.
Term select(Term condition, Term if_true, Term if_false);
/// 1 or 0.
Term indicator(Term condition);

/// The same value, as one summand.
Term seal(Term a);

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
/// `modulo` as a plain sum, if the bounds of `a` allow only one quotient. Otherwise null.
Term without_whole_turns(Term a, const Interval& bounds, const Integer& divisor);
/// In two's complement of unbounded width. `op` is BitAnd, BitOr or BitXor.
Term bitwise(Op op, Term a, Term b);
/// The value in `range` that is congruent to `a`, modulo the size of the range.
Term wrap(Term a, const Interval& range);
/// A term congruent to `a` modulo `divisor`, without the reductions that make no difference to that.
Term unreduced(Term a, const Integer& divisor);

Term equal(Term a, Term b);
Term equal(Term a, const Integer& b);
Term all_equal(Terms& terms, std::span<const Term> left, std::span<const Term> right);
Term operator<=(Term a, Term b);
Term operator<(Term a, Term b);
Term within(Term a, const Interval& range);

/// The operands of a Sum, or else the term itself, which must then outlive the span.
std::span<const Term> summands_in(const Term& a);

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
