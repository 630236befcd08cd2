#include "static/judge.h"

#include "static/certainty.h"
#include "static/explain.h"
#include "static/observer.h"

namespace gradus::verifier {
namespace {

bool is_unconditional(const Path& path) {
    for (const Fact* fact = path.last(); fact != nullptr; fact = fact->previous)
        if (fact->kind == Fact::Kind::Decision && !fact->term.is_true())
            return false;
    return true;
}

} // namespace

void Judge::pass_over(ir::ObligationId obligation, Term guard) {
    if (refuted_->contains(obligation))
        context_.state.is_doomed = context_.state.is_doomed || guard;
}

void Judge::acquit(ir::ObligationId obligation) {
    findings.verdicts[obligation] = {ir::Status::Proved};
}

void Judge::keep(ir::ObligationId obligation) {
    findings.verdicts[obligation] = {ir::Status::Checked};
}

bool Judge::is_imprecise_place(const Failure& failure) {
    const Term is_imprecise = context_.state.is_imprecise;
    return is_imprecise.is_true() ||
           !context_.prover.find(failure.path, is_imprecise, Stakes::Error).is_impossible();
}

void Judge::fail(ir::ObligationId id, Failure failure, Term guard, bool reads_proved,
                 const std::function<void(bool is_error)>& assume) {
    if (ignores_checks()) {
        assume(false);
        context_.state.path = failure.path;
        pass_over(id, guard);
        return;
    }
    if (observer != nullptr)
        observer->leave_unproved(id, failure, guard);
    const ir::Obligation& obligation = context_.facts.module.obligations[id];
    Ruling ruling{.is_imprecise = is_imprecise_place(failure)};
    const bool is_overflow = obligation.kind == ir::ObligationKind::Overflow;
    const bool is_blameless = ruling.is_imprecise || failure.cause != Failure::Cause::Counterexample;
    const Stakes stakes = is_blameless || is_overflow ? Stakes::Check : Stakes::Error;
    const Heap heap = context_.state.heap;
    const bool is_certain = failure.is_certain || is_certainly_missing(context_, failure);

    assume(!is_blameless && !is_overflow);
    const bool has_asked = context_.prover.uses_solver && failure.was_asked;
    // `__builtin_unreachable()` is false by design, so where `?` excuses it that is no news, unless no branch
    // leads around it.
    const bool is_news = !ruling.is_imprecise || obligation.kind != ir::ObligationKind::Unreachable ||
                         is_unconditional(failure.path);
    const bool never_holds =
        is_news && (failure.model != nullptr || !has_asked) &&
        (is_certain || context_.prover.find(context_.state.path, guard, stakes).is_impossible());
    // No warning is given of a place that may be dead code.
    if (never_holds && !has_asked)
        failure.model = context_.insist(failure.path, failure.violation, Stakes::Check).model;
    ruling.is_refuted = never_holds && failure.model != nullptr;
    ruling.is_error = !is_blameless && (!is_overflow || ruling.is_refuted);
    // To assume what is false would hide the errors that follow.
    if (ruling.is_error && ruling.is_refuted)
        context_.state.path = failure.path;

    if (ruling.is_error)
        errors_.insert(id);

    ruling.is_forbidden = is_strict_ && !ruling.is_error;
    findings.verdicts[id] = {ruling.is_error || is_strict_ ? ir::Status::Failed : ir::Status::Checked,
                             reads_proved};
    if (ruling.is_imprecise && ruling.is_refuted)
        findings.refuted.emplace(id, findings.diagnostics.size());
    const bool is_undecided = has_asked && failure.cause == Failure::Cause::Undecided;
    const Stakes spent = is_overflow ? Stakes::Check : context_.stakes();
    const bool is_routine = ruling.is_imprecise && !is_of_annotation(obligation.kind);
    if (is_undecided && !is_strict_ &&
        (is_routine || context_.prover.has_spent_budget(spent) || context_.has_spent_effort()))
        report_spent_budget(obligation);
    else if (is_strict_ || is_undecided || !ruling.is_imprecise || ruling.is_refuted)
        findings.diagnostics.push_back(explain(context_, {obligation, failure, ruling, heap, parameters}));
}

void Judge::report_spent_budget(const ir::Obligation& first) {
    if (!std::exchange(has_reported_budget_, true))
        warn("undecided", first.location,
             "'" + first.function +
                 "' has used up its budget, so this and other obligations stay run-time checks");
}

void Judge::demand(ir::ObligationId obligation, Term goal, const Evaluator& evaluator) {
    const Term always = context_.terms.truth(true);
    if (ignores_checks()) {
        pass_over(obligation, always);
        return;
    }
    goal = evaluator.is_defined() && goal;
    const bool is_overflow =
        context_.facts.module.obligations[obligation].kind == ir::ObligationKind::Overflow;
    Outcome failure = evaluator.failure();
    if (!failure)
        failure = prove(context_, context_.state.heap, goal, is_overflow ? Stakes::Check : context_.stakes());
    if (!failure) {
        acquit(obligation);
        return;
    }
    failure->sightings = evaluator.sightings();
    fail(obligation, std::move(*failure), always, !evaluator.failure(), [&](bool) {
        // Few later proofs need more of a passed overflow check than its interval.
        context_.assume(goal, is_overflow ? Fact::Kind::Reserve : Fact::Kind::Assumption);
    });
}

void Judge::warn(std::string id, ir::Location location, std::string message, std::vector<ir::Note> notes) {
    findings.diagnostics.push_back(
        {ir::Severity::Warning, std::move(id), location, std::move(message), std::move(notes)});
}

} // namespace gradus::verifier
