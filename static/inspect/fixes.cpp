#include "static/inspect/fixes.h"

#include "ir/counted.h"
#include "static/inspect/candidates.h"
#include "static/inspect/standing.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::inspect {
namespace {

bool has_effect(const Candidate& candidate, const Standing& before, const Standing& after) {
    using enum ir::Status;
    // The verifier is silent on leaks while there is an error.
    const bool may_uncover_leak = before.count(Failed) > 0 && !candidate.minds_leaks;
    // A conjunct that is only checked may well be false, like that which hands back what has been freed.
    if (after.has_new_fault(before) || !after.proves_additions(before) ||
        after.reports("vacuous") > before.reports("vacuous") ||
        (after.reports("leak") > before.reports("leak") && !may_uncover_leak))
        return false;
    if (!candidate.obligation)
        return after.reports("leak") < before.reports("leak");
    const Standing::Identity& identity = before.identity_of(*candidate.obligation);
    const Standing::Entry* now = after.find(identity);
    // An imprecise clause has no obligation to own what it reads.
    if (candidate.is_weakening)
        return after.count(Failed) < before.count(Failed) &&
               (now == nullptr || (now->status != Failed && !now->is_accused));
    return now != nullptr && now->status == Proved &&
           (before.find(identity)->status == Failed || after.count(Checked) < before.count(Checked));
}

/// A conjunct that rules out every run proves anything.
bool is_reached(const Verified& verified, const ir::Obligation& obligation) {
    const ir::Function* function = find_body(verified.module, obligation.function);
    const std::optional<Situation> situation =
        function != nullptr ? inspect(verified, *function, {}, scene_of(obligation)).situation : std::nullopt;
    return !situation || !situation->is_unreachable;
}

struct Success {
    const Candidate* candidate = nullptr;
    size_t unproved = 0; ///< The obligations that it leaves.
};

std::optional<Success> attempt(const Candidate& candidate, const Standing& before,
                               const verifier::Options& options, const infer::Reader& read) {
    const auto texts = edited_files(candidate.fix.edits);
    ir::SourceFiles files;
    ir::Diagnostics diagnostics;
    const std::unique_ptr<ir::Module> module = texts ? read(*texts, files, diagnostics) : nullptr;
    if (module == nullptr)
        return std::nullopt;
    const verifier::Result result = verifier::verify(*module, options);
    const Verified verified{*module, result, options.strict};
    const Standing after(verified, *options.function);
    if (!has_effect(candidate, before, after) ||
        (candidate.obligation && !candidate.is_weakening &&
         !is_reached(verified,
                     module->obligations[after.find(before.identity_of(*candidate.obligation))->id])))
        return std::nullopt;
    return Success{&candidate, after.unproved()};
}

/// A loan is a dead end in a function that goes on to write or to free the memory.
bool is_outdone(const Success& success, std::span<const Success> all) {
    return success.candidate->is_loan && std::ranges::any_of(all, [&](const Success& other) {
               return other.candidate->obligation == success.candidate->obligation &&
                      other.unproved < success.unproved;
           });
}

} // namespace

std::vector<Fix> find_fixes(const Verified& verified, const Complaints& complaints,
                            const verifier::Options& options, const infer::Reader& read) {
    const Standing before(verified, *options.function);
    const std::vector<Alternatives> choices = candidates_for(verified, *options.function, complaints);
    std::vector<Success> chosen(choices.size());
    options.jobs.for_each(choices.size(), [&](size_t index) {
        for (const Candidate& candidate : choices[index]) {
            if (const std::optional<Success> success = attempt(candidate, before, options, read)) {
                chosen[index] = *success;
                return;
            }
        }
    });
    std::erase_if(chosen, [](const Success& each) { return each.candidate == nullptr; });
    std::ranges::stable_partition(chosen, [](const Success& each) { return !each.candidate->is_weakening; });
    std::vector<Fix> fixes;
    for (const Success& each : chosen)
        if (!is_outdone(each, chosen) &&
            std::ranges::count(fixes, each.candidate->fix.title, &Fix::title) == 0)
            fixes.push_back(each.candidate->fix);
    return fixes;
}

std::optional<Fix> inferred_fix(const ir::Module& module, const verifier::Options& options,
                                const infer::Reader& read) {
    const verifier::Result result = verifier::verify(module, {.jobs = options.jobs, .cache = options.cache});
    const infer::Proposal proposal = infer::propose(
        {.module = module,
         .verdicts = result.verdicts,
         .read = read,
         .jobs = options.jobs,
         .may_be_included = !module.file->path.ends_with(".c") && module.dialect == ir::Dialect::C,
         .function = options.function,
         .cache = options.cache});
    if (proposal.insertions.empty())
        return std::nullopt;
    Fix fix{fmt::format("Add inferred annotations to '{}', which remove {}", *options.function,
                        counted(proposal.checks_before - proposal.checks_after, "check"))};
    for (const infer::Insertion& insertion : proposal.insertions)
        fix.edits.push_back({insertion_point(*module.file, insertion.offset), insertion.text});
    return fix;
}

} // namespace gradus::inspect
