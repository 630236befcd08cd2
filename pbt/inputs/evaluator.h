// Evaluates the expressions of a formula over a sketch. It stops at the first thing that is not decided yet;
// whatever it has added to the sketch by then stays right.
#pragma once

#include "pbt/inputs/sketch.h"

namespace gradus::pbt::inputs {

/// The values of a predicate's or a function's parameters, and of bound variables.
struct Binding {
    const ir::Variable* variable;
    Symbolic value;
    std::shared_ptr<const Binding> outer;
};
using Scope = std::shared_ptr<const Binding>;

Scope bind(Scope outer, const ir::Variable* variable, Symbolic value);

/// What must be decided before an evaluation can go on.
struct Question {
    enum class Kind {
        Value, ///< Of the number `first`.
        Truth, ///< Of `first`.
        Alias, ///< Whether the two pointers are equal.
    };
    Kind kind;
    Symbolic first, second;
};

/// Once it has stopped, every result is meaningless.
class Evaluator {
public:
    /// With `is_afterwards`, memory outside `\old` is that after the call.
    Evaluator(Store& store, Sketch& sketch, Scope scope, bool is_afterwards = false)
        : store_(store), sketch_(sketch), scope_(std::move(scope)), is_afterwards_(is_afterwards) {}

    Symbolic value(const ir::Expression& expression);
    Term truth(const ir::Expression& expression);
    Symbolic address(const ir::Place& place);
    /// Binds parameters to arguments, in a scope of their own.
    Scope arguments(const std::vector<const ir::Variable*>& parameters, const std::vector<ir::Expr>& values);

    Number known(Term number);
    bool decided(Term truth);
    /// The values of a bound variable.
    Interval positions(const ir::Expression& low, const ir::Expression& high);
    /// A pointer into a live object, resolved and with a constant offset.
    Symbolic anchor(const Symbolic& pointer);
    Symbolic advance(const Symbolic& pointer, Term elements, uint64_t stride);
    Term string_length(const Symbolic& start, Number limit = unbounded);

    void require(bool holds) { has_failed |= !has_stopped() && !holds; }
    [[nodiscard]] bool has_stopped() const { return has_failed || question || is_presumptuous_; }

    [[nodiscard]] bool has_applied_function() const { return !applications_.empty(); }

    bool has_failed = false; ///< The formula cannot hold of this sketch.
    std::optional<Question> question;

private:
    using E = ir::Expression;

    void ask(Question::Kind kind, Symbolic first, Symbolic second = {});
    Symbolic read(const ir::Place& place);
    Term equality(const Symbolic& a, const Symbolic& b);
    Term unary(const E::Unary& unary);
    Symbolic binary(const E::Binary& binary, const ir::Type& type);
    Term logical(const E::Binary& binary);
    Term arithmetic(ir::BinaryOp op, Term left, Term right, bool is_float);
    Symbolic on_pointers(const E::Binary& binary, Symbolic left, Symbolic right);
    Term as_number(const Symbolic& pointer);
    Symbolic convert(const E& operand, const ir::Type& type);
    Symbolic conditional(const E::Conditional& conditional);
    Term quantifier(const E::Quantifier& quantifier);
    Symbolic apply(const E::Apply& apply);
    /// Evaluates what is reached only if `condition` goes one way. Asks which way, if that would commit the
    /// sketch to more memory.
    Symbolic tentatively(Term condition, const std::function<Symbolic()>& evaluate);

    Store& store_;
    Sketch& sketch_;
    Scope scope_;
    bool is_afterwards_;
    bool is_tentative_ = false, is_presumptuous_ = false;
    unsigned depth_ = 0;
    std::map<std::pair<const ir::SpecFunction*, std::vector<Symbolic>>, Symbolic> applications_;
};

} // namespace gradus::pbt::inputs
