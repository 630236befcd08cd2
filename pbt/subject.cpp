#include "pbt/subject.h"

#include "ir/errors.h"
#include "static/closed/closed.h"
#include "static/verify.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::pbt {
namespace {

using interpreter::Run;
using Ending = Run::Ending;

/// Small, since many mutants never end.
constexpr interpreter::Limits limits = {
    .steps = 300'000, .bytes = 8 << 20, .call_depth = 500, .output = 1 << 16};

} // namespace

bool has_finished(const Run& run) {
    return run.ending != Ending::OutOfResources && run.ending != Ending::Unsupported;
}

bool is_comparable(const Run& run) {
    return has_finished(run) && run.is_repeatable;
}

bool has_passed(const Run& run) {
    return run.ending == Ending::Exited && run.is_repeatable;
}

const ir::Diagnostic* Subject::first_error() const {
    return ir::first_error(diagnostics);
}

void Subject::verify() {
    verifier::Result result = verifier::verify(*module, {});
    verdicts = std::move(result.verdicts);
    diagnostics = std::move(result.diagnostics);
    closed = verifier::closed::prove(*module, verdicts);
}

bool Subject::stops_at_shortened_check(const Run& run) const {
    return run.failed && std::ranges::any_of(closed.sites, [&](const auto& each) {
               const auto& [first, site] = each;
               const auto has_failed = [&](const ir::Part& part) {
                   return names_memory(part) && first + *part.conjunct == *run.failed;
               };
               return !site.shallow.empty() && any_part(site.clause->formula, has_failed);
           });
}

void Subject::interpret() {
    for (const Words& input : mutant.inputs)
        runs.push_back(interpreter::run(*module, input, limits));
}

Finding Subject::finding(Property property, size_t run, Testimony first, Testimony second) const {
    Finding finding{property, mutant, {std::move(first), std::move(second)}};
    finding.mutant.inputs = {mutant.inputs[run]};
    return finding;
}

std::optional<Finding> Subject::compare(Property property, size_t run, const std::string& first_judge,
                                        const Behaviour& first, const std::string& second_judge,
                                        const Behaviour& second) const {
    if (first == second)
        return std::nullopt;
    return finding(property, run, {first_judge, first.contrasted_with(second)},
                   {second_judge, second.contrasted_with(first)});
}

std::string Subject::describe(ir::ObligationId id) const {
    const ir::Obligation& obligation = module->obligations[id];
    return fmt::format("`{}` at {}:{} ({})", obligation.text, obligation.location.line,
                       obligation.location.column, ir::to_string(obligation.kind));
}

std::optional<Finding> Subject::test_soundness() const {
    return test_proofs(Property::Soundness, "the verifier", verdicts);
}

std::optional<Finding> Subject::test_proofs(Property property, const std::string& prover,
                                            const ir::Verdicts& claimed) const {
    for (size_t index = 0; index < runs.size() && first_error() == nullptr; ++index) {
        const Run& run = runs[index];
        if (run.failed && claimed.of_obligation[*run.failed].status == ir::Status::Proved)
            return finding(property, index, {prover, "proves " + describe(*run.failed)},
                           {"the interpreter", behaviour_of(run).ending + ": " + run.reason});
    }
    return std::nullopt;
}

std::optional<Finding> Subject::test_static_guarantee(const Subject& weaker) const {
    for (ir::ObligationId id = 0; id < weaker.module->obligations.size(); ++id) {
        const std::string& function = weaker.module->obligations[id].function;
        if (weaker.verdicts.of_obligation[id].status != ir::Status::Failed)
            continue;
        for (size_t index = 0; index < runs.size(); ++index)
            if (has_passed(runs[index]) &&
                std::ranges::count(runs[index].returned, function, &ir::Function::source_name) > 0)
                return finding(Property::StaticGuarantee, index,
                               {"the original", fmt::format("verifies, and '{}' returns", function)},
                               {"the weaker variant", "is rejected for " + weaker.describe(id)});
    }
    return std::nullopt;
}

std::optional<Finding> Subject::test_passing_runs(Property property, const std::string& name,
                                                  const Subject& variant) const {
    for (size_t index = 0; index < runs.size(); ++index)
        if (has_passed(runs[index]) && has_finished(variant.runs[index]))
            if (auto found = compare(property, index, "the original", behaviour_of(runs[index]), name,
                                     behaviour_of(variant.runs[index])))
                return found;
    return std::nullopt;
}

} // namespace gradus::pbt
