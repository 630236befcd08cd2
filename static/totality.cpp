#include "static/totality.h"

#include "static/applications.h"
#include "static/counterexample.h"
#include "static/produce.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// A function such as `n == 0 ? 1 : n * f(n - 1)` ends only from some value of its measure on. Values up to
/// this one are tried.
constexpr int least_measure_limit = 256;

/// One evaluation of a function's body, for any arguments and memory that meet its `requires`.
class BodyTrial {
public:
    BodyTrial(const ModuleFacts& facts, const ir::SpecFunction& function, bool is_assumed)
        : function_(function), context_(facts) {
        for (const ir::Variable* parameter : function.parameters)
            parameters_.emplace_back(parameter, context_.unknown(*parameter->type));
        Heap& heap = context_.state.heap;
        const auto hear = [&](unsigned, const Outcome& failure) { keep(failure); };
        produce(context_, heap,
                {function.precondition, parameters_, context_.received_tenure(false), nullptr, hear});
        if (!is_assumed) {
            Evaluator evaluator(context_, {.bindings = &parameters_, .heap = &heap, .shows_unfoldings = true},
                                always());
            measure_ = evaluator.term(function.measure);
            finish(evaluator, is_assumed);
        }
        Evaluator evaluator(context_,
                            {.bindings = &parameters_,
                             .heap = &heap,
                             .shows_unfoldings = true,
                             .is_assumed = is_assumed,
                             .recursions = &recursions_},
                            always());
        value_ = evaluator.value(*function.body).term;
        finish(evaluator, is_assumed);
    }

    [[nodiscard]] const Outcome& failure() const { return failure_; }

    /// By induction, given that each application in the body is at least that.
    bool is_at_least(int least) {
        const Term bound = context_.terms.number(least);
        if (!function_.result->is_integral())
            return false;
        Term hypothesis = always();
        for (const Recursion& recursion : recursions_)
            if (!recursion.value.is_null())
                hypothesis = hypothesis && implies(recursion.guard, bound <= recursion.value);
        return !prove(context_, context_.state.heap, implies(hypothesis, bound <= value_), Stakes::Check);
    }

    /// Shows that the measure falls, but not below `least` if it starts there or higher. Without `least`, it
    /// may start anywhere.
    Outcome show_descent(std::optional<int> least) {
        const Term floor = context_.terms.number(least.value_or(0));
        const Term starts = least ? floor <= measure_ : always();
        for (const Recursion& recursion : recursions_)
            if (Outcome failure = prove(context_, context_.state.heap,
                                        implies(starts && recursion.guard,
                                                floor <= recursion.measure && recursion.measure < measure_),
                                        Stakes::Error))
                return failure;
        return std::nullopt;
    }

    ir::Diagnostic error(const Failure& failure, ir::ObligationKind kind, const std::string& complaint) {
        ir::Diagnostic diagnostic{ir::Severity::Error, std::string(to_string(kind)), function_.location,
                                  "the function '" + function_.name + "' " + complaint};
        Counterexample example(failure);
        example.simplify(context_, parameters_);
        if (std::string values = example.describe(failure.sightings, parameters_); !values.empty())
            diagnostic.notes.push_back({ir::Note::Kind::Counterexample, std::move(values)});
        return diagnostic;
    }

private:
    Term always() { return context_.terms.truth(true); }

    void keep(const Outcome& failure) {
        if (!failure_)
            failure_ = failure;
    }

    void finish(const Evaluator& evaluator, bool is_assumed) {
        keep(evaluator.failure());
        if (is_assumed)
            context_.assume(evaluator.is_defined());
        else
            keep(prove(context_, context_.state.heap, evaluator.is_defined(), Stakes::Error));
    }

    const ir::SpecFunction& function_;
    Context context_;
    Bindings parameters_;
    std::vector<Recursion> recursions_;
    Term measure_, value_;
    Outcome failure_;
};

class GroupVerifier {
public:
    GroupVerifier(const ModuleFacts& facts, std::span<const ir::SpecFunction* const> group,
                  ir::Diagnostics& diagnostics)
        : facts_(facts), group_(group), diagnostics_(diagnostics) {}

    FunctionFacts verify() {
        const ir::SpecFunction& first = *group_.front();
        if (first.counted != nullptr)
            return {.is_framed = first.counted->body.is_precise, .is_total = true, .least_value = 1};
        // Such a function may read anything. One that is not recursive is evaluated where it is applied.
        if (std::ranges::any_of(group_,
                                [](const ir::SpecFunction* each) { return !each->precondition.is_precise; }))
            return {.is_framed = !first.measure};
        FunctionFacts shown;
        show_framing(shown);
        if (shown.is_framed && first.measure)
            show_termination(shown);
        return shown;
    }

private:
    std::deque<BodyTrial> try_bodies(bool is_assumed) {
        std::deque<BodyTrial> trials;
        for (const ir::SpecFunction* function : group_)
            trials.emplace_back(facts_, *function, is_assumed);
        return trials;
    }

    void show_framing(FunctionFacts& shown) {
        std::deque<BodyTrial> trials = try_bodies(true);
        shown.is_framed =
            std::ranges::none_of(trials, [](const BodyTrial& trial) { return trial.failure().has_value(); });
        for (size_t i = 0; i < trials.size(); ++i) {
            const Outcome& failure = trials[i].failure();
            if (failure && failure->cause == Failure::Cause::Counterexample)
                diagnostics_.push_back(trials[i].error(
                    *failure, ir::ObligationKind::Predicate,
                    (failure->subject.empty() ? "may need memory" : "may read '" + failure->subject + "',") +
                        " which its 'requires' does not name"));
        }
        for (const int least : {0, 1})
            if (shown.is_framed && group_.front()->measure &&
                std::ranges::all_of(trials, [&](BodyTrial& trial) { return trial.is_at_least(least); }))
                shown.least_value = least;
    }

    void show_termination(FunctionFacts& shown) {
        std::deque<BodyTrial> trials = try_bodies(false);
        if (std::ranges::any_of(trials, [](const BodyTrial& trial) { return trial.failure().has_value(); }))
            return;
        std::optional<ir::Diagnostic> error;
        for (std::optional<int> least; least <= least_measure_limit; least = least ? *least + 1 : 0) {
            Outcome failure;
            for (auto trial = trials.begin(); trial != trials.end() && !failure; ++trial) {
                failure = trial->show_descent(least);
                if (failure && failure->cause != Failure::Cause::Counterexample)
                    return;
                if (failure && least == 0)
                    error = trial->error(*failure, ir::ObligationKind::Decreases,
                                         "may not end: its measure may be negative or may not decrease");
            }
            if (!failure) {
                shown.is_total = true;
                shown.least_measure = least;
                return;
            }
        }
        diagnostics_.push_back(std::move(*error));
    }

    const ModuleFacts& facts_;
    std::span<const ir::SpecFunction* const> group_;
    ir::Diagnostics& diagnostics_;
};

} // namespace

FunctionFacts verify_spec_functions(const ModuleFacts& facts, std::span<const ir::SpecFunction* const> group,
                                    ir::Diagnostics& diagnostics) {
    return GroupVerifier(facts, group, diagnostics).verify();
}

} // namespace gradus::verifier
