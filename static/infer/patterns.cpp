#include "static/infer/patterns.h"

#include "ir/print.h"
#include "static/infer/loop_shape.h"
#include "static/infer/vocabulary.h"

#include <algorithm>

namespace gradus::infer {
namespace {

/// Each wrong one may cost a reading.
constexpr size_t pattern_limit = 16;
constexpr size_t counter_limit = 3;

using Quantifier = ir::Expression::Quantifier;

bool mentions(const Expr& expression, const ir::Variable* variable) {
    return variables_in(expression).contains(variable);
}

/// A condition that a clause states, in an arm with this premise or in none.
struct Stated {
    Expr condition, premise;
};

void add_conditions(const ir::Formula& formula, std::vector<Stated>& conditions,
                    const Expr& premise = nullptr) {
    for (const ir::Part& part : formula) {
        if (const auto* pure = std::get_if<ir::Part::Pure>(&part.node))
            conditions.push_back({pure->condition, premise});
        if (const auto* choice = std::get_if<ir::Part::Choice>(&part.node)) {
            add_conditions(choice->if_true, conditions, choice->condition);
            add_conditions(choice->if_false, conditions, negation(choice->condition));
        }
    }
}

std::vector<Quantifier> outermost_quantifiers(const Expr& condition) {
    std::vector<Quantifier> found;
    rewrite(condition, [&](const Expr& part) {
        const auto* quantifier = std::get_if<Quantifier>(&part->node);
        if (quantifier != nullptr)
            found.push_back(*quantifier);
        return quantifier != nullptr ? part : nullptr;
    });
    return found;
}

bool is_beyond_linear(const ir::Expression& part) {
    const auto* operation = std::get_if<ir::Expression::Binary>(&part.node);
    const bool is_product = operation != nullptr && operation->op == ir::BinaryOp::Multiply &&
                            !constant_in(operation->left) && !constant_in(operation->right);
    return is_product || std::holds_alternative<ir::Expression::Apply>(part.node);
}

Expr over(Quantifier quantifier, const Expr& low, const Expr& high) {
    quantifier.low = low;
    quantifier.high = high;
    return ir::make_expr(exact_type(), std::move(quantifier));
}

class PatternFinder {
public:
    explicit PatternFinder(const ir::Function& function)
        : function_(function), body_(*function.body), reassigned_(reassigned_parameters(function)),
          returned_(returned_variables(body_)) {
        add_conditions(function.contract.precondition.formula, given_);
        add_conditions(function.contract.postcondition.formula, wanted_);
        for (const ir::Block& block : body_.blocks)
            for (const ir::Instruction& instruction : block.instructions)
                if (const auto* assertion = std::get_if<ir::Assert>(&instruction.node))
                    add_conditions(assertion->site.clause->formula, wanted_);
        const auto is_taken = [&](const ir::Variable* each) {
            return each->source_name == index_.source_name;
        };
        for (int number = 1;
             std::ranges::any_of(body_.parameters, is_taken) || std::ranges::any_of(body_.locals, is_taken);
             ++number)
            index_.source_name = "k" + std::to_string(number);
    }

    Guesses find(const Survey& survey) && {
        const verifier::ControlFlow flow(body_);
        std::map<ir::BlockId, Exprs> found_at;
        for (const auto& [site, head] : survey.loops_of(function_)) {
            if (flow.cycle_at(head) == nullptr)
                continue;
            shape_ = shape_of(body_, flow, head);
            found_.clear();
            shape_.counters.resize(std::min(shape_.counters.size(), counter_limit));
            for (const LoopShape::Counter& counter : shape_.counters)
                from_clauses(counter);
            for (const LoopShape::Counter& counter : shape_.counters)
                if (!counter.variable->type->is_pointer())
                    from_code(counter, survey.has_checked_clause());
            // A loop that writes forgets what the loops around it have done.
            for (const auto& [outer, facts] : found_at)
                if (shape_.changes_memory && std::ranges::count(flow.cycle_at(outer)->blocks, head) > 0)
                    found_.insert(found_.end(), facts.begin(), facts.end());
            for (const Expr& fact : found_)
                add(site, in_loop(fact));
            found_at.emplace(head, found_);
        }
        if (survey.openings(function_).has_ensures)
            for (const Expr& fact : outcomes_)
                add({function_.source_name, Site::Kind::Ensures}, on_return(fact));
        return std::move(guesses_);
    }

private:
    void add(const Site& site, const Expr& fact) {
        if (!fact)
            return;
        std::set<std::string>& known = texts_[site];
        if (const std::string text = to_string(*fact);
            known.size() < pattern_limit && known.insert(text).second)
            guesses_.push_back({site, Guess::Kind::Fact, {{text}}});
    }

    [[nodiscard]] bool is_parameter(const ir::Variable* variable) const {
        return std::ranges::count(function_.contract.parameters, variable) > 0;
    }

    static bool is_static(const ir::Variable* variable) {
        return variable->storage == ir::Storage::Global ||
               (variable->storage == ir::Storage::Constant && !variable->is_literal);
    }

    /// Null if an invariant cannot name all its variables.
    [[nodiscard]] Expr in_loop(const Expr& fact) const {
        const bool can_name = std::ranges::all_of(variables_in(fact), [&](const ir::Variable* each) {
            return shape_.visible.contains(each) || is_parameter(each) || is_static(each);
        });
        const auto is_old_local = [&](const ir::Expression& part) {
            const auto* entry = std::get_if<ir::Expression::Old>(&part.node);
            return entry != nullptr &&
                   std::ranges::any_of(variables_in(entry->operand), [&](const ir::Variable* each) {
                       return std::ranges::count(body_.locals, each) > 0;
                   });
        };
        return !can_name || contains(*fact, is_old_local) ? nullptr : rewrite(fact, [&](const Expr& part) {
            return std::holds_alternative<ir::Expression::Old>(part->node) ? part
                   : reassigned_.contains(variable_in(part))               ? old(part)
                                                                           : nullptr;
        });
    }

    /// Likewise for `ensures`.
    [[nodiscard]] Expr on_return(Expr fact) const {
        if (!returned_.empty() && std::ranges::count(body_.parameters, returned_.front()) == 0)
            fact = substitute(fact, returned_.front(), ir::value_of(function_.contract.result));
        const bool can_name = std::ranges::all_of(variables_in(fact), [&](const ir::Variable* each) {
            return each == function_.contract.result || std::ranges::count(body_.parameters, each) > 0 ||
                   is_static(each);
        });
        return can_name ? fact : nullptr;
    }

    /// For each variable that may become the result.
    void add_wanted(const Expr& fact) {
        if (!mentions(fact, function_.contract.result))
            found_.push_back(fact);
        else
            for (const ir::Variable* variable : returned_)
                found_.push_back(substitute(fact, function_.contract.result, ir::value_of(variable)));
    }

    /// A flag that becomes the result may say whether the fact still holds.
    void add_wanted(const Expr& fact, const Expr& premise) {
        add_wanted(fact);
        if (premise && mentions(premise, function_.contract.result))
            add_wanted(binary(ir::BinaryOp::Implies, premise, fact));
    }

    /// What is wanted at the end may hold of the part that is done, and what is given of the rest.
    void from_clauses(const LoopShape::Counter& counter) {
        const Expr& now = counter.position;
        for (const auto& [condition, premise] : wanted_) {
            for (const Quantifier& wanted : outermost_quantifiers(condition)) {
                if (counter.direction > 0) {
                    add_wanted(over(wanted, wanted.low, now), premise);
                } else {
                    add_wanted(over(wanted, plus(now, 1), wanted.high), premise);
                    add_wanted(over(wanted, now, wanted.high), premise);
                }
                if (mentions(condition, function_.contract.result))
                    add_wanted(over(wanted, wanted.low, wanted.high));
            }
            if (contains(*condition, is_beyond_linear) &&
                !std::holds_alternative<Quantifier>(condition->node)) {
                add_wanted(condition);
                for (const Expr& end : counter.ends)
                    add_wanted(with_progress(condition, counter, end));
            }
        }
        for (const auto& [condition, premise] : given_) {
            for (const Quantifier& given :
                 shape_.changes_memory ? outermost_quantifiers(condition) : std::vector<Quantifier>()) {
                found_.push_back(over(given, given.low, given.high));
                found_.push_back(counter.direction > 0 ? over(given, now, given.high)
                                                       : over(given, given.low, plus(now, 1)));
            }
        }
        for_each_part(function_.contract.precondition.formula, [&](const ir::Part& part) {
            if (const auto* access = std::get_if<ir::Part::Access>(&part.node))
                if (const auto* string = std::get_if<ir::Region::String>(&access->region.node))
                    found_.push_back(
                        binary(ir::BinaryOp::LessEqual, now,
                               ir::make_expr(exact_type(), ir::Expression::StringLength{string->pointer})));
        });
    }

    /// The condition, with how far the counter has come in the place of how far it will.
    static Expr with_progress(const Expr& condition, const LoopShape::Counter& counter, const Expr& end) {
        const Expr& now = counter.position;
        const auto* entry = std::get_if<ir::Expression::Old>(&counter.start->node);
        const Expr whole = counter.direction > 0 ? end : entry != nullptr ? entry->operand : counter.start;
        return rewrite(condition, [&](const Expr& part) -> Expr {
            for (const int surplus : {0, 1})
                if (variable_in(part) != nullptr && to_string(*plus(part, surplus)) == to_string(*whole))
                    return counter.direction > 0 ? plus(now, -surplus)
                                                 : binary(ir::BinaryOp::Subtract, part, now);
            return nullptr;
        });
    }

    /// `body` is about the element at the counter. It may hold of all that have been passed.
    void add_passed(const LoopShape::Counter& counter, const Expr& body) {
        const Expr& now = counter.position;
        const Quantifier each{true, &index_, nullptr, nullptr,
                              substitute(body, counter.variable, ir::value_of(&index_))};
        if (counter.direction > 0) {
            for (const Expr& low : {constant_in(counter.start) ? number(0) : counter.start, counter.start}) {
                found_.push_back(over(each, low, now));
                std::ranges::transform(counter.ends, std::back_inserter(outcomes_),
                                       [&](const Expr& end) { return over(each, low, end); });
            }
            return;
        }
        for (const int lag : {1, 0}) {
            found_.push_back(over(each, plus(now, lag), plus(counter.start, lag)));
            for (const Expr& end : counter.ends)
                outcomes_.push_back(over(each, plus(end, lag), plus(counter.start, lag)));
        }
    }

    /// The elements that the counter has yet to reach may be as they were.
    void add_untouched(const LoopShape::Counter& counter, const Expr& element) {
        const Expr& now = counter.position;
        const Expr at_index = substitute(element, counter.variable, ir::value_of(&index_));
        const Quantifier each{true, &index_, nullptr, nullptr,
                              binary(ir::BinaryOp::Equal, at_index, old(at_index))};
        for (const Expr& end : counter.ends) {
            if (counter.direction < 0)
                found_.insert(found_.end(), {over(each, plus(end, 1), plus(now, 1)), over(each, end, now)});
            else
                found_.push_back(over(
                    each, now, plus(end, shape_.assigned.contains(variable_in(unconverted(end))) ? 1 : 0)));
        }
    }

    [[nodiscard]] bool is_steady_but_for(const Expr& expression, const ir::Variable* counter) const {
        return std::ranges::all_of(variables_in(expression), [&](const ir::Variable* each) {
            return each == counter || !shape_.assigned.contains(each);
        });
    }

    void from_code(const LoopShape::Counter& counter, bool with_tests) {
        for (const auto& [target, value] : shape_.stores) {
            const Expr element = read(target);
            if (!mentions(element, counter.variable) || !is_steady_but_for(element, counter.variable) ||
                !target->type->is_scalar())
                continue;
            const Expr stored = rewrite(value, [&](const Expr& part) {
                return to_string(*part) == to_string(*element) ? old(part) : nullptr;
            });
            if (is_steady_but_for(value, counter.variable))
                add_passed(counter, binary(ir::BinaryOp::Equal, element, stored));
            if (reads_memory(*value) && target->root() == nullptr)
                add_untouched(counter, element);
        }
        for (const Expr& condition : shape_.conditions) {
            if (with_tests && reads_memory(*condition) && mentions(condition, counter.variable)) {
                add_passed(counter, negation(condition));
                add_passed(counter, condition);
            }
        }
        for (const auto& [target, value] : shape_.updates)
            from_update(counter, *target->root(), unconverted(value));
    }

    /// `total += step`, once in each pass of this loop or of one inside it.
    void from_update(const LoopShape::Counter& counter, const ir::Variable& total, const Expr& value) {
        using enum ir::BinaryOp;
        const auto* sum = std::get_if<ir::Expression::Binary>(&value->node);
        if (sum == nullptr || (sum->op != Add && sum->op != Subtract) ||
            variable_in(unconverted(sum->left)) != &total || &total == counter.variable ||
            !is_steady_but_for(sum->right, nullptr) || !shape_.starts.contains(&total))
            return;
        const auto less = [](const Expr& a, const Expr& b) {
            return constant_in(b) ? plus(a, -*constant_in(b)) : binary(Subtract, a, b);
        };
        const auto times = [](const Expr& a, const Expr& b) {
            return constant_in(b) && *constant_in(b) == 1 ? a : binary(Multiply, a, b);
        };
        const Expr passes = counter.direction > 0 ? less(counter.position, counter.start)
                                                  : less(counter.start, counter.position);
        const Expr& start = shape_.starts.at(&total);
        const auto add_gain = [&](const Expr& steps) {
            const Expr gain = times(steps, sum->right);
            if (contains(*gain, is_beyond_linear))
                found_.push_back(binary(Equal, ir::value_of(&total),
                                        sum->op == Add && constant_in(start) ? plus(gain, *constant_in(start))
                                                                             : binary(sum->op, start, gain)));
        };
        add_gain(passes);
        for (const Expr& inner_end : shape_.inner_ends)
            add_gain(times(passes, inner_end));
    }

    const ir::Function& function_;
    const ir::Body& body_;
    const Variables reassigned_;
    const std::vector<const ir::Variable*> returned_;
    ir::Variable index_{.source_name = "k", .type = exact_type()};
    std::vector<Stated> given_, wanted_;
    LoopShape shape_; ///< Of the loop in hand.
    Exprs found_;     ///< Likewise.
    Exprs outcomes_;  ///< What may hold once a loop has run to its end.
    std::map<Site, std::set<std::string>> texts_;
    Guesses guesses_;
};

} // namespace

Guesses guess_patterns(const ir::Function& function, const Survey& survey) {
    return PatternFinder(function).find(survey);
}

} // namespace gradus::infer
