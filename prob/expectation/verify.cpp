#include "prob/expectation/verify.h"

#include "prob/expectation/blame.h"
#include "prob/expectation/decide.h"
#include "prob/expectation/flips.h"
#include "prob/expectation/synthesis.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::heyvl {
namespace {

/// For building one goal's formula. A unit is about a term's operand.
constexpr uint64_t work_with_branches_apart = 4'000'000, work_with_branches_merged = 12'000'000;

struct Attempt {
    Decision decision = Decision::Undecided;
    bool is_too_large = false, is_vacuous = false;
    Premises premises;
    Blame blame;
};

Term formula_of(const Goal& goal, const Step& start) {
    return goal.side == Side::Lower ? start.value.is_infinite : is_zero(start.value);
}

Attempt attempt_with(const Program& program, const Goal& goal, Effort effort,
                     Transformer::Branches branches) try {
    Terms terms(branches == Transformer::Branches::KeptApart ? work_with_branches_apart
                                                             : work_with_branches_merged);
    Theory theory(terms);
    Evaluator evaluator(terms, theory);
    const Flow flow(goal.body, terms);
    Attempt result{.premises = premises_of(program, flow.expressions())};
    evaluator.assume(result.premises.axioms);

    Transformer transformer(terms, evaluator, goal, branches);
    const Step& start = transformer.run(flow.start());
    const Term formula = formula_of(goal, start);
    terms.allow(work_with_branches_merged);
    logic::Solver solver;
    result.decision = decide(formula, theory, evaluator.list_arguments(), solver, effort == Effort::Quick);
    if (result.decision == Decision::Valid)
        result.is_vacuous = (!result.premises.axioms.empty() || !result.premises.definitions.empty()) &&
                            is_contradictory(formula, theory, solver);
    else if (result.decision != Decision::Undecided)
        result.blame = blame(start, goal.side, solver, evaluator.lists());
    return result;
} catch (const logic::Exhausted&) {
    return {.is_too_large = true};
}

/// An approximation that does not bound the true value from that side.
const Approximation* obstacle_to(Side side, std::span<const Approximation> approximations) {
    const auto found =
        std::ranges::find_if(approximations, [&](const Approximation& each) { return each.side != side; });
    return found != approximations.end() ? &*found : nullptr;
}

/// `approximations` is null for a side condition, whose failure says nothing of the claim.
Judgement judge(const Program& program, const Goal& goal, const std::vector<Approximation>* approximations,
                Effort effort) {
    Attempt attempt = attempt_with(program, goal, effort, Transformer::Branches::KeptApart);
    if (attempt.is_too_large && effort == Effort::Full)
        attempt = attempt_with(program, goal, effort, Transformer::Branches::Merged);
    const bool is_claim = approximations != nullptr;
    const std::string subject = is_claim ? goal.description : "the condition that " + goal.description;
    Judgement result{goal.description, goal.location, Finding::Unproved, ir::Diagnostic{}, attempt.premises};
    ir::Diagnostic& error = *result.diagnostic;
    error = {.id = "expectation", .location = goal.location};

    if (attempt.decision == Decision::Undecided) {
        result.finding = Finding::Undecided;
        error.id = "undecided";
        error.message = fmt::format("{} is undecided: {}", subject,
                                    attempt.is_too_large ? "its formula is too large" : "the solver gave up");
        return result;
    }
    const bool is_valid = attempt.decision == Decision::Valid;
    const Approximation* obstacle =
        is_claim ? obstacle_to(is_valid ? goal.side : opposite(goal.side), *approximations) : nullptr;
    if (attempt.is_vacuous) {
        error.message = subject + " is not proved: its axioms and definitions contradict each other";
        for (const Axiom* axiom : attempt.premises.axioms)
            error.notes.push_back({.message = "it uses this axiom", .location = axiom->location});
        for (const Function* function : attempt.premises.definitions)
            error.notes.push_back({.message = "it uses this definition", .location = function->location});
    } else if (is_valid && obstacle != nullptr) {
        error.location = obstacle->location;
        error.message = fmt::format("{} is not proved: {}", subject, obstacle->reason);
    } else if (is_valid) {
        result.finding = Finding::Proved;
        result.diagnostic.reset();
    } else {
        const bool is_false = is_claim && obstacle == nullptr && attempt.decision == Decision::Invalid;
        result.finding = is_false ? Finding::Refuted : Finding::Unproved;
        error.message = fmt::format("{} {}: {}", subject,
                                    is_false   ? "is false"
                                    : is_claim ? "is not proved"
                                               : "fails",
                                    attempt.blame.finding);
        error.location = attempt.blame.location.file != nullptr ? attempt.blame.location : goal.location;
        error.notes = attempt.blame.notes;
        result.detail = is_claim ? attempt.blame.finding : subject + " fails";
        if (attempt.decision == Decision::Unspecified)
            error.notes.push_back({.message = "this depends on a division by zero or a read out of range"});
        if (!is_false)
            error.notes.push_back({.message = "only this proof fails, and the claim may still be true" +
                                              (obstacle != nullptr ? ": " + obstacle->reason : "")});
    }
    return result;
}

} // namespace

std::optional<std::vector<Rational>> Verifier::solve_for(const std::vector<const Function*>& unknowns,
                                                         const Procedure& procedure) const try {
    const Goal& goal = encoded_.of(procedure).claim;
    Terms terms(work_with_branches_apart);
    Theory theory(terms);
    Evaluator evaluator(terms, theory);
    std::vector<Term> constants;
    constants.reserve(unknowns.size());
    for (const Function* unknown : unknowns)
        constants.push_back(evaluator.evaluate({Expression::Apply{unknown}, unknown->result}).term);
    const Flow flow(goal.body, terms);
    Transformer transformer(terms, evaluator, goal, Transformer::Branches::KeptApart);
    return synthesise(formula_of(goal, transformer.run(flow.start())), constants);
} catch (const logic::Exhausted&) {
    return std::nullopt;
}

Verdict Verifier::verify(const Procedure& procedure, Effort effort) const {
    const EncodedProcedure& encoded = encoded_.of(procedure);
    Verdict verdict{.callees = encoded.callees};
    std::vector<Judgement>& judgements = verdict.judgements;

    // A loop's conditions share its body, so one report of a bad flip is enough.
    bool are_flips_proper = true;
    const auto check_flips = [&](const Goal& goal) {
        if (const std::optional<Goal> of_flips = are_flips_proper ? goal_of_flips(goal) : std::nullopt)
            are_flips_proper = judgements.emplace_back(judge(program_, *of_flips, nullptr, effort)).finding ==
                               Finding::Proved;
    };
    check_flips(encoded.claim);
    for (const Goal& condition : encoded.conditions) {
        judgements.push_back(judge(program_, condition, nullptr, effort));
        check_flips(condition);
    }
    const bool conditions_hold = std::ranges::all_of(
        judgements, [](const Judgement& each) { return each.finding == Finding::Proved; });
    // Without them, the encoding of the claim means nothing.
    judgements.insert(judgements.begin(),
                      conditions_hold
                          ? judge(program_, encoded.claim, &encoded.approximations, effort)
                          : Judgement{encoded.claim.description, procedure.location, Finding::Unproved});
    return verdict;
}

} // namespace gradus::heyvl
