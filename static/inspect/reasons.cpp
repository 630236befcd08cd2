#include "static/inspect/reasons.h"

#include "static/explain.h"
#include "static/inspect/conjuncts.h"
#include "static/solver_use.h"

#include <algorithm>

namespace gradus::inspect {
namespace {

using Cause = verifier::Failure::Cause;

/// Why the solver that might have proved it was not asked.
const char* economy_of(const Run& run, const Miss& miss) {
    if (miss.moment.uses_solver)
        return "only linear arithmetic is used in a function that has no annotation";
    return verifier::solver_use_in(run.function.contract, run.body) == verifier::SolverUse::Off
               ? "the solver is off in this function, which has no annotation, and is long or measures a "
                 "string"
               : "the function has used up the solver's budget";
}

} // namespace

std::vector<ir::Note> reasons_for(const Run& run, const Miss& miss, std::span<const Gap> gaps,
                                  const std::string& wanted) {
    verifier::Context& context = run.context;
    const ir::Obligation& obligation = context.facts.module.obligations[miss.obligation];
    verifier::Failure failure = miss.failure;
    const bool was_spared =
        failure.cause == Cause::Undecided && !(failure.was_asked && miss.moment.uses_solver);
    if (was_spared) {
        const verifier::Finding finding =
            context.insist(failure.path, failure.violation, verifier::Stakes::Error);
        if (finding.is_impossible())
            return {{.message = "'" + obligation.text + "' is safe, but the proof takes the whole solver"},
                    {.message = economy_of(run, miss)}};
        failure.cause = failure_from(context, failure.violation, finding).cause;
        failure.model = finding.is_possible() ? finding.model : nullptr;
    }
    const Term is_imprecise = context.state.is_imprecise;
    const bool is_excused =
        is_imprecise.is_true() ||
        !context.insist(failure.path, is_imprecise, verifier::Stakes::Error).is_impossible();

    // An approximation elsewhere on the path is not why it stays checked.
    if (is_excused && failure.cause == Cause::Unmodelled && failure.why.empty() && failure.model != nullptr &&
        (failure.missing || !failure.violation->traits.is_approximate))
        failure.cause = Cause::Counterexample;

    // As an error, it is told with small values and with no word on what becomes of it.
    context.prover.uses_solver = true;
    const ir::Diagnostic told = explain(
        context,
        {obligation, failure, {.is_imprecise = is_excused, .is_error = true}, context.state.heap, {}});
    run.return_to(miss.moment);
    std::vector<ir::Note> reasons = {{.message = told.message}};
    if (!wanted.empty() && is_fully_named(wanted))
        reasons.push_back({.message = "missing: " + wanted});
    const bool has_example = failure.cause == Cause::Counterexample;
    std::ranges::copy_if(told.notes, std::back_inserter(reasons), [&](const ir::Note& note) {
        // The values in a model of what is not owned are arbitrary.
        return note.kind == ir::Note::Kind::Hint
                   ? !is_excused && has_example
                   : note.kind == ir::Note::Kind::Note || !failure.missing ||
                         (!is_excused && note.message.find("<address") == std::string::npos);
    });
    if (is_excused)
        std::ranges::move(blame_gaps(run, gaps, miss), std::back_inserter(reasons));
    else if (obligation.kind == ir::ObligationKind::Overflow && has_example)
        reasons.push_back({.message = "an overflow that is only possible is no error, even with no '?'"});
    if (was_spared)
        reasons.push_back({.message = economy_of(run, miss)});
    return reasons;
}

} // namespace gradus::inspect
