#include "prob/expectation/c/sampling.h"

#include "ir/interpreter/trial.h"
#include "ir/traversal.h"
#include "prob/expectation/c/mean_test.h"
#include "prob/expectation/c/phrases.h"
#include "prob/sampler.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace gradus::bounds {
namespace {

using interpreter::TrialRun;
using Inputs = std::vector<interpreter::TrialInput>;

constexpr double risk = 0.001;
constexpr size_t max_inputs = 8, max_candidates = 2000, array_length = 16;
/// For one bound, over all its inputs.
constexpr uint64_t max_runs = 100'000, max_steps = 40'000'000;
constexpr interpreter::Limits limits_of_run{.steps = 200'000};

/// What the samples show of one input.
struct Evidence {
    prob::Decision decision = prob::Decision::Open;
    uint64_t runs = 0, unfinished = 0;
    double mean = 0, limit = 0;
    bool has_chosen = false, is_negative = false;
};

class Experiment {
public:
    Experiment(const Subject& subject, const Claim& claim, uint64_t seed)
        : subject_(subject), function_(*claim.function), bound_(*claim.bound), seed_(seed), dice_(seed) {}

    std::vector<Inputs> choose_inputs() {
        std::vector<double> numbers = {0, 1, 2, 3, 4, 5, 7, 10, 16, 20, 50, 100, -1, -2, -10};
        const auto add_if_constant = [&](const ir::Expression& part) {
            if (const auto* constant = std::get_if<ir::Expression::Constant>(&part.node);
                constant != nullptr && abs(constant->value) <= INT32_MAX)
                for (const int step : {-1, 0, 1})
                    numbers.push_back(static_cast<double>(constant->value) + step);
        };
        ir::for_each_expression(*bound_.limit, add_if_constant);
        ir::for_each_expression(function_.contract.precondition.formula, add_if_constant);

        std::set<Inputs> tried, chosen;
        for (size_t i = 0; i < max_candidates && chosen.size() < max_inputs; ++i) {
            Inputs inputs;
            for (const ir::Variable* parameter : function_.contract.parameters)
                inputs.push_back(any_input(*parameter, numbers));
            if (tried.insert(inputs).second && run(inputs).ending != TrialRun::Ending::NotRequired)
                chosen.insert(inputs);
        }
        return {chosen.begin(), chosen.end()};
    }

    Evidence observe(const Inputs& inputs, size_t input_count) {
        Evidence evidence{.limit = run(inputs).limit};
        // At 0, or at 1 for a probability, one run can decide, and no number of them can show the opposite.
        const bool is_at_end = evidence.limit <= 0 || (bound_.is_probability && evidence.limit >= 1);
        MeanTest test(is_at_end ? 0.5 : evidence.limit, bound_.is_probability,
                      risk / static_cast<double>(input_count));
        if (evidence.limit <= 0 && (evidence.limit < 0 || !bound_.is_upper))
            evidence.decision = prob::Decision::AtLeast;
        if (is_at_end && evidence.limit >= 1 && (evidence.limit > 1 || bound_.is_upper))
            evidence.decision = prob::Decision::Below;
        for (uint64_t steps = 0; evidence.runs < max_runs / input_count && steps < max_steps / input_count &&
                                 !is_enough(evidence);) {
            const TrialRun trial = run(inputs);
            steps += trial.steps;
            evidence.mean += (trial.value - evidence.mean) / static_cast<double>(++evidence.runs);
            evidence.unfinished += trial.ending == TrialRun::Ending::Unfinished ? 1 : 0;
            evidence.is_negative |= trial.ending == TrialRun::Ending::Negative;
            evidence.has_chosen |= trial.has_chosen;
            test.observe(trial.value, std::ldexp(static_cast<double>(dice_() >> 11), -53));
            if (!is_at_end)
                evidence.decision = test.decision();
            else if (evidence.limit == 0 ? trial.value > 0 : evidence.limit == 1 && trial.value == 0)
                evidence.decision = evidence.limit == 0 ? prob::Decision::AtLeast : prob::Decision::Below;
        }
        return evidence;
    }

    [[nodiscard]] std::string shown(const Inputs& inputs) const {
        std::vector<std::string> parts;
        for (const ir::Variable* parameter : function_.contract.parameters) {
            const std::string values = fmt::format("{}", fmt::join(inputs[parts.size()], ", "));
            parts.push_back(parameter->source_name + " = " +
                            (parameter->type->is_pointer() ? "{" + values + "}" : values));
        }
        return parts.empty() ? "" : fmt::format("{}: ", fmt::join(parts, ", "));
    }

private:
    /// A rare large value can still lift a mean that looks low.
    [[nodiscard]] bool is_enough(const Evidence& evidence) const {
        return evidence.is_negative ||
               (evidence.runs > 0 && (evidence.decision == prob::Decision::AtLeast ||
                                      (evidence.decision == prob::Decision::Below && bound_.is_probability)));
    }

    interpreter::TrialInput any_input(const ir::Variable& parameter, const std::vector<double>& numbers) {
        const ir::Type& type = parameter.type->is_pointer() ? *parameter.type->element : *parameter.type;
        if (!type.is_integral() && type.kind != ir::Type::Kind::Float)
            throw Untranslatable{"the parameter '" + parameter.source_name + "'"};
        interpreter::TrialInput input(parameter.type->is_pointer() ? array_length : 1);
        const size_t choices = parameter.type->is_pointer() ? 2 + dice_() % 6 : numbers.size();
        for (double& number : input) {
            number = numbers[dice_() % choices];
            number = type.is_integral() ? std::clamp(number, static_cast<double>(type.min()),
                                                     static_cast<double>(type.max()))
                                        : number / (dice_() % 4 == 0 ? 1 : 10);
        }
        return input;
    }

    TrialRun run(const Inputs& inputs) {
        TrialRun trial =
            interpreter::run_trial(subject_.module, subject_.expectations, function_, bound_, inputs,
                                   prob::seed_of_run(seed_, run_count_++), limits_of_run);
        if (trial.ending == TrialRun::Ending::Unsupported)
            throw Untranslatable{trial.reason};
        return trial;
    }

    const Subject& subject_;
    const ir::Function& function_;
    const ir::Bound& bound_;
    uint64_t seed_, run_count_ = 0;
    std::mt19937_64 dice_;
};

std::string summary_of(const Evidence& evidence) {
    return fmt::format(
        "the mean of {} runs is {:.4g}, and the bound is {:.6g}{}", evidence.runs, evidence.mean,
        evidence.limit,
        evidence.unfinished > 0
            ? fmt::format(" ({} runs were stopped, and count as never ending)", evidence.unfinished)
            : "");
}

} // namespace

void test_on_samples(const Subject& subject, uint64_t seed, Settlement& settlement) {
    const ir::Bound& bound = *settlement.claim.bound;
    std::vector<ir::Note> notes;
    const auto report = [&](ir::Severity severity, const char* id, const std::string& verdict) {
        settlement.status = severity == ir::Severity::Error ? ir::Status::Failed : ir::Status::Tested;
        settlement.diagnostics.push_back(
            {severity, id, bound.text.location, name_of(bound) + " " + verdict, notes});
    };
    try {
        Experiment experiment(subject, settlement.claim, seed);
        const std::vector<Inputs> all_inputs = experiment.choose_inputs();
        if (all_inputs.empty())
            return report(ir::Severity::Error, "undecided",
                          "is undecided: no input was found that meets 'requires'");
        bool is_confirmed = true, has_chosen = false;
        for (const Inputs& inputs : all_inputs) {
            const Evidence evidence = experiment.observe(inputs, all_inputs.size());
            const std::string text = experiment.shown(inputs) + summary_of(evidence);
            if (evidence.is_negative ||
                evidence.decision == (bound.is_upper ? prob::Decision::AtLeast : prob::Decision::Below)) {
                notes = {{ir::Note::Kind::Counterexample, text}};
                const bool is_sure = bound.is_upper || (bound.is_probability && evidence.unfinished == 0);
                return report(ir::Severity::Error, "expectation",
                              evidence.is_negative
                                  ? "is about a quantity or a cost that was negative in a run"
                              : is_sure ? fmt::format("is false, at confidence {}", 1 - risk)
                                        : "is not met by the samples");
            }
            notes.push_back({.message = text});
            is_confirmed &=
                evidence.decision != prob::Decision::Open && (!bound.is_upper || evidence.unfinished == 0);
            has_chosen |= evidence.has_chosen;
        }
        if (has_chosen)
            report(ir::Severity::Error, "undecided",
                   "is undecided: samples cannot cover every way to answer 'gr_choice'");
        else if (bound.is_upper && !bound.is_probability)
            report(ir::Severity::Remark, "expectation",
                   "is not refuted by sampling, which cannot confirm an upper bound on a mean");
        else if (is_confirmed)
            report(ir::Severity::Remark, "expectation", fmt::format("is tested, at confidence {}", 1 - risk));
        else
            report(ir::Severity::Warning, "undecided",
                   "is not refuted by sampling, but is too close to the samples to be confirmed");
    } catch (const Untranslatable& refusal) {
        report(ir::Severity::Error, "undecided", "is undecided: sampling does not cover " + refusal.what);
    }
}

} // namespace gradus::bounds
