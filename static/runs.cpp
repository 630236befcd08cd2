#include "static/runs.h"

namespace gradus::verifier {
namespace {

/// After this many runs in which a guess has failed, no loop makes any.
constexpr unsigned failed_run_limit = 4;

/// `?` excuses a refuted obligation unless no run of the function could get past them all and return.
void reject_if_doomed(const ModuleFacts& facts, const ir::Function& function, const ir::Body& body,
                      Findings& findings) {
    if (findings.refuted.empty())
        return;
    const Execution paths = Executor(facts, function, body, {.refuted = &findings.refuted}).run();
    if (!paths.can_return || paths.may_return_undoomed)
        return;
    for (const auto& [obligation, index] : findings.refuted) {
        findings.verdicts[obligation].status = ir::Status::Failed;
        findings.diagnostics[index].severity = ir::Severity::Error;
        findings.diagnostics[index].notes.push_back(
            {ir::Note::Kind::Note, "'?' cannot excuse it, since no way through '" + function.source_name +
                                       "' returns without a failed check"});
    }
}

} // namespace

Execution verify_body(const ModuleFacts& facts, const ir::Function& function, const ir::Body& body,
                      bool is_strict, Observer* observer) {
    Briefing briefing{.is_strict = is_strict, .doubts = Doubts(), .observer = observer};
    for (unsigned failed_runs = 0;;) {
        Execution execution = Executor(facts, function, body, briefing).run();
        if (execution.doubts != briefing.doubts) {
            briefing.doubts = ++failed_runs < failed_run_limit ? std::move(execution.doubts) : std::nullopt;
            continue;
        }
        // The precision of a loop's head is known only after its body, and bears only on what is reported.
        if (execution.imprecise_heads == briefing.imprecise_heads || execution.findings.diagnostics.empty()) {
            reject_if_doomed(facts, function, body, execution.findings);
            return execution;
        }
        briefing.imprecise_heads = std::move(execution.imprecise_heads);
    }
}

} // namespace gradus::verifier
