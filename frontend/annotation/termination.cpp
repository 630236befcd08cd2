// Finds the measure of a function that recurses on an integer or down a data structure. It is tested at each
// application like one that the user wrote, so a wrong guess can fail a check but never prove anything.
#include "frontend/annotation/clause.h"
#include "frontend/annotation/definitions.h"

#include "ir/queries.h"

#include <set>

namespace gradus::frontend::annotation {
namespace {

using ir::BinaryOp;
using ir::Expr;
using E = ir::Expression;
using Variables = std::set<const ir::Variable*>;

struct RecursiveCall {
    const std::vector<Expr>* arguments;
    Variables tested; ///< By the conditions that lead to it.
};

void find_calls(const E& expression, const ir::SpecFunction& function, Variables tested,
                std::vector<RecursiveCall>& calls) {
    if (const auto* apply = std::get_if<E::Apply>(&expression.node); apply && apply->function == &function)
        calls.push_back({&apply->arguments, tested});
    const auto* binary = std::get_if<E::Binary>(&expression.node);
    bool is_guard = std::holds_alternative<E::Conditional>(expression.node) ||
                    (binary != nullptr && binary->op >= BinaryOp::And);
    for_each_operand(expression, [&](const Expr& operand) {
        find_calls(*operand, function, tested, calls);
        if (std::exchange(is_guard, false))
            for_each_expression(*operand, [&](const E& part) { tested.insert(variable_in(part)); });
    });
}

/// `c`, if the argument is the parameter plus the constant `c`.
std::optional<Integer> step(const E& argument, const ir::Variable* parameter) {
    if (variable_in(argument) == parameter)
        return 0;
    const auto* binary = std::get_if<E::Binary>(&argument.node);
    const Integer* amount = binary != nullptr ? constant_value(binary->right) : nullptr;
    if (amount == nullptr || variable_in(*binary->left) != parameter)
        return std::nullopt;
    if (binary->op == BinaryOp::Subtract)
        return -*amount;
    return binary->op == BinaryOp::Add ? std::optional(*amount) : std::nullopt;
}

/// Whether the argument is `parameter / c` or `e % parameter`, which are nearer to 0.
bool shrinks(const E& argument, const ir::Variable* parameter) {
    const auto* binary = std::get_if<E::Binary>(&argument.node);
    if (binary == nullptr)
        return false;
    if (binary->op == BinaryOp::Remainder)
        return variable_in(*binary->right) == parameter;
    const Integer* divisor = constant_value(binary->right);
    return binary->op == BinaryOp::Divide && variable_in(*binary->left) == parameter && divisor != nullptr &&
           *divisor > 1;
}

class MeasureSearch {
public:
    MeasureSearch(const ir::SpecFunction& function, const std::vector<RecursiveCall>& calls, Typing& typing)
        : parameters_(function.parameters), calls_(calls), typing_(typing) {
        for_each_expression(*function.body, [&](const E& part) {
            if (const auto* constant = std::get_if<E::Constant>(&part.node))
                slack_ += abs(constant->value);
        });
    }

    /// Each candidate falls at every call, so their maximum does too; and it is at least 0 if any is.
    Expr run() {
        std::vector<size_t> tested;
        for (size_t i = 0; i < parameters_.size(); ++i)
            if (parameters_[i]->type->kind == ir::Type::Kind::Exact &&
                at_every_call(
                    [&](const RecursiveCall& call) { return call.tested.contains(parameters_[i]); }))
                tested.push_back(i);
        for (const size_t i : tested) {
            try_magnitude(i);
            try_difference(i, std::nullopt);
            try_difference(std::nullopt, i);
            for (const size_t j : tested)
                try_difference(i, j);
        }
        if (candidates_.empty())
            return nullptr;
        return balanced(candidates_, [&](const Expr& a, const Expr& b) { return maximum(a, b); });
    }

private:
    /// The index of a parameter, or nothing for the constant 0.
    using Side = std::optional<size_t>;

    bool at_every_call(const std::function<bool(const RecursiveCall&)>& test) const {
        return std::ranges::all_of(calls_, test);
    }

    Expr maximum(const Expr& a, const Expr& b) {
        return typing_.conditional(typing_.binary(BinaryOp::Greater, a, b, {}), a, b, {});
    }

    void try_magnitude(size_t i) {
        const Expr value = value_of(parameters_[i]);
        if (at_every_call(
                [&](const RecursiveCall& call) { return shrinks(*(*call.arguments)[i], parameters_[i]); }))
            candidates_.push_back(maximum(value, typing_.unary(ir::UnaryOp::Negate, value, {})));
    }

    void try_difference(Side upper, Side lower) {
        const bool falls = at_every_call([&](const RecursiveCall& call) {
            const auto step_of = [&](Side side) {
                return side ? step(*(*call.arguments)[*side], parameters_[*side]) : Integer(0);
            };
            return step_of(upper) && step_of(lower) && *step_of(upper) < *step_of(lower);
        });
        if (!falls)
            return;
        Expr measure = typing_.exact(slack_);
        if (upper)
            measure = typing_.binary(BinaryOp::Add, value_of(parameters_[*upper]), measure, {});
        if (lower)
            measure = typing_.binary(BinaryOp::Subtract, measure, value_of(parameters_[*lower]), {});
        candidates_.push_back(measure);
    }

    const std::vector<const ir::Variable*>& parameters_;
    const std::vector<RecursiveCall>& calls_;
    Typing& typing_;
    /// How far below 0 a difference may go before a base case ends it: the body's constants, summed.
    Integer slack_;
    std::vector<Expr> candidates_;
};

/// Counts the instances that a formula unfolds to, with a function for each predicate that follows its
/// body. Such a function needs no measure: it is applied only where its predicate has just been tested.
/// Its precondition is `?`, so it may read what that test did.
class InstanceCounter {
public:
    explicit InstanceCounter(Context& context) : context_(context), typing_(context.typing) {}

    Expr run(const ir::Formula& formula) {
        Expr total = count(formula);
        while (!unwritten_.empty()) {
            ir::SpecFunction* counter = unwritten_.back();
            unwritten_.pop_back();
            counter->body = sum(typing_.exact(1), count(counter->counted->body.formula));
        }
        return total;
    }

private:
    Expr sum(const Expr& a, const Expr& b) { return typing_.binary(BinaryOp::Add, a, b, {}); }

    Expr count(const ir::Formula& formula) {
        std::vector<Expr> terms;
        for (const ir::Part& part : formula) {
            if (const auto* holds = std::get_if<ir::Part::Holds>(&part.node)) {
                const ir::SpecFunction* counter = counter_of(*holds->instance.predicate);
                terms.push_back(make_expr(counter->result, E::Apply{counter, holds->instance.arguments}));
            } else if (const auto* choice = std::get_if<ir::Part::Choice>(&part.node)) {
                const Expr if_true = count(choice->if_true);
                terms.push_back(typing_.conditional(choice->condition, if_true, count(choice->if_false), {}));
            }
        }
        if (terms.empty())
            return typing_.exact(0);
        return balanced(terms, [&](const Expr& a, const Expr& b) { return sum(a, b); });
    }

    const ir::SpecFunction* counter_of(const ir::Predicate& predicate) {
        ir::SpecFunction*& counter = context_.instance_counters[&predicate];
        if (counter == nullptr) {
            counter = &context_.module.spec_functions.emplace_back(
                ir::SpecFunction{predicate.name + "__instances", predicate.location, predicate.parameters,
                                 typing_.types().exact()});
            counter->counted = &predicate;
            unwritten_.push_back(counter);
        }
        return counter;
    }

    Context& context_;
    Typing& typing_;
    std::vector<ir::SpecFunction*> unwritten_;
};

bool follows_link(const RecursiveCall& call) {
    return std::ranges::any_of(*call.arguments, [](const Expr& argument) {
        return argument->type->is_pointer() && reads_memory(*argument);
    });
}

} // namespace

Expr evident_measure(Context& context, const ir::SpecFunction& function) {
    std::vector<RecursiveCall> calls;
    find_calls(*function.body, function, {}, calls);
    if (Expr measure = MeasureSearch(function, calls, context.typing).run())
        return measure;
    if (predicates_named(function.precondition.formula).empty() || !std::ranges::all_of(calls, follows_link))
        return nullptr;
    return InstanceCounter(context).run(function.precondition.formula);
}

} // namespace gradus::frontend::annotation
