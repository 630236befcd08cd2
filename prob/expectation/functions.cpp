// The functions and axioms of domains.
//
// A definition is inlined unless it is recursive or a trigger names it. A call on constants is computed,
// within a budget. Any other stays an application, which Theory unfolds a few times.
#include "ir/heyvl/build.h"
#include "prob/expectation/evaluator.h"

#include <algorithm>

namespace gradus::heyvl {
namespace {

constexpr size_t steps_per_computation = 20'000;
/// A computation stops at a number this long, which nothing could do much with.
constexpr size_t max_computed_bits = 1 << 16;

struct TooLong {};

bool is_huge(Term term) {
    return std::max(mpz_sizeinbase(term->constant.get_num_mpz_t(), 2),
                    mpz_sizeinbase(term->constant.get_den_mpz_t(), 2)) > max_computed_bits;
}

const Function* function_of(const Expression& expression) {
    const auto* apply = std::get_if<Expression::Apply>(&expression.node);
    return apply != nullptr ? apply->function : nullptr;
}

/// Whether it leaves nothing open for a model to choose.
bool is_about_definitions(const Expression& formula, std::set<const Function*>& seen) {
    bool is_closed = true;
    for_each_part(formula, [&](const Expression& part) {
        is_closed &= part.type.domain == nullptr;
        if (const Function* function = function_of(part); function != nullptr && seen.insert(function).second)
            is_closed &= function->body && is_about_definitions(*function->body, seen);
    });
    return is_closed;
}

} // namespace

void Evaluator::assume(const std::vector<const Axiom*>& axioms) {
    for (const Axiom* axiom : axioms)
        add_rewrite(axiom->formula);
    for (const Axiom* axiom : axioms) {
        std::set<const Function*> seen;
        const bool is_lemma = is_about_definitions(*axiom->formula, seen);
        theory_.assume(evaluate(*axiom->formula).term,
                       is_lemma ? Theory::Standing::Lemma : Theory::Standing::Axiom);
    }
}

void Evaluator::add_rewrite(const Expr& formula) {
    const auto* quantifier = std::get_if<Expression::Quantifier>(&formula->node);
    if (quantifier != nullptr && !quantifier->is_supremum)
        return add_rewrite(formula->operands[0]);
    const Rewrite rule = formula->is(Op::Equal) ? Rewrite{formula->operands[0].get(), formula->operands[1]}
                         : formula->is(Op::Not) ? Rewrite{formula->operands[0].get(), operation(Op::False)}
                                                : Rewrite{formula.get(), operation(Op::True)};
    const Function* function = function_of(*rule.pattern);
    if (function != nullptr && function->is_computable &&
        free_variables(*rule.pattern).size() == free_variables(*formula).size())
        rewrites_.emplace(function, rule);
}

const logic::Symbol* Evaluator::symbol_of(const Function& function) {
    const logic::Symbol*& symbol = symbols_[&function];
    if (symbol != nullptr)
        return symbol;
    std::vector<logic::Sort> parameters;
    for (const Variable* parameter : function.parameters)
        parameters.push_back(sort_of(parameter->type));
    Law law;
    if (function.body)
        law.definition = [this, &function](Term application) {
            std::vector<Value> arguments;
            for (const Term packed : application->operands)
                arguments.push_back(unpack(packed, function.parameters[arguments.size()]->type));
            return pack(unfold(function, arguments));
        };
    else if (std::ranges::any_of(parameters, is_list))
        law.observe = [this, &function](Term application) { list_arguments_.observe(function, application); };
    return symbol = theory_.declare(std::move(parameters), sort_of(function.result), std::move(law));
}

Value Evaluator::unfold(const Function& function, const std::vector<Value>& arguments) {
    Bindings bindings(*this);
    for (size_t i = 0; i < arguments.size(); ++i)
        bindings.bind(function.parameters[i], arguments[i]);
    return evaluate(*function.body);
}

bool Evaluator::is_data(const Value& value) const {
    return (value.term.is_constant() && value.is_infinite.is_constant()) || data_.contains(value.term);
}

Value Evaluator::apply(const Function& function, const std::vector<Value>& arguments) {
    std::vector<Term> packed;
    std::ranges::transform(arguments, std::back_inserter(packed), pack);
    const Term application = terms_.apply(symbol_of(function), std::move(packed));
    if (const auto known = applied_.find(application); known != applied_.end())
        return known->second;
    if (function.body && !function.is_recursive && !function.is_in_trigger) {
        const Value inlined = unfold(function, arguments);
        return applied_[application] = inlined;
    }
    // A computation that comes back to this call finds the application itself.
    const Value folded = applied_[application] = unpack(application);
    if (!std::ranges::all_of(arguments, [&](const Value& each) { return is_data(each); }))
        return folded;
    if (const std::optional<Value> computed = compute(function, arguments, application))
        return applied_[application] = *computed;
    if (function.is_computable)
        data_.insert(application);
    return folded;
}

std::optional<Value> Evaluator::compute(const Function& function, const std::vector<Value>& arguments,
                                        Term application) {
    if (too_long_to_compute_.contains(&function))
        return std::nullopt;
    const bool is_outermost = !steps_left_;
    if (is_outermost)
        steps_left_ = steps_per_computation;
    std::optional<Value> result;
    try {
        if ((*steps_left_)-- == 0 || std::ranges::any_of(application->operands, is_huge))
            throw TooLong();
        result = function.body ? unfold(function, arguments) : rewrite(function, application);
        if (result && is_huge(result->term))
            throw TooLong();
    } catch (const TooLong&) {
        if (!is_outermost)
            throw;
        too_long_to_compute_.insert(&function);
        result.reset();
    }
    if (is_outermost)
        steps_left_.reset();
    // A trigger may need to see the application.
    if (is_outermost && result)
        theory_.assume(equal(application, pack(*result)), Theory::Standing::Lemma);
    return result;
}

std::optional<Value> Evaluator::rewrite(const Function& function, Term application) {
    for (auto [rule, end] = rewrites_.equal_range(&function); rule != end; ++rule) {
        std::map<const Variable*, Term> found;
        if (!matches(*rule->second.pattern, application, found))
            continue;
        Bindings bindings(*this);
        for (const Variable* variable : free_variables(*rule->second.pattern))
            bindings.bind(variable, unpack(found.at(variable), variable->type));
        return evaluate(*rule->second.result);
    }
    return std::nullopt;
}

/// A widened variable matches nothing, since the term might lie outside its type.
bool Evaluator::matches(const Expression& pattern, Term term, std::map<const Variable*, Term>& found) {
    if (const auto* variable = std::get_if<Expression::Read>(&pattern.node))
        return found.try_emplace(variable->variable, term).first->second == term;
    if (const Rational* literal = pattern.literal())
        return term.is_constant() && term->constant == *literal;
    const Function* function = function_of(pattern);
    return function != nullptr && term->symbol == symbol_of(*function) &&
           std::ranges::equal(pattern.operands, term->operands, [&](const Expr& part, Term argument) {
               return matches(*part, argument, found);
           });
}

} // namespace gradus::heyvl
