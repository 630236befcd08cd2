#include "static/inspect/fixes.h"

#include "static/inspect/candidates.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::inspect {
namespace {

/// Tells an obligation from the others of its function, in any reading.
using Identity = std::tuple<ir::ObligationKind, std::string, size_t>;

/// How one function stands.
struct Standing {
    Standing(const ir::Module& module, const verifier::Result& result, const std::string& function) {
        std::map<std::pair<ir::ObligationKind, std::string_view>, size_t> namesakes;
        for (ir::ObligationId id = 0; id < module.obligations.size(); ++id) {
            const ir::Obligation& obligation = module.obligations[id];
            if (obligation.function != function)
                continue;
            const ir::Status status = result.verdicts.of_obligation[id].status;
            identities[id] = {obligation.kind, obligation.text,
                              namesakes[{obligation.kind, obligation.text}]++};
            statuses[identities[id]] = status;
            ++counts[status];
        }
        for (const ir::Diagnostic& diagnostic : result.diagnostics)
            ++reported[diagnostic.id];
    }

    std::map<ir::ObligationId, Identity> identities;
    std::map<Identity, ir::Status> statuses;
    std::map<ir::Status, size_t> counts;
    std::map<std::string, size_t> reported;
};

bool has_effect(const Candidate& candidate, Standing before, Standing after) {
    using enum ir::Status;
    const auto is_new_failure = [&](const auto& each) {
        return each.second == Failed &&
               (!before.statuses.contains(each.first) || before.statuses[each.first] != Failed);
    };
    // The verifier is silent on leaks while there is an error.
    const bool may_uncover_leak = before.counts[Failed] > 0 && !candidate.minds_leaks;
    if (std::ranges::any_of(after.statuses, is_new_failure) ||
        after.reported["vacuous"] > before.reported["vacuous"] ||
        (after.reported["leak"] > before.reported["leak"] && !may_uncover_leak))
        return false;
    if (!candidate.obligation)
        return after.reported["leak"] < before.reported["leak"];
    const Identity& identity = before.identities.at(*candidate.obligation);
    const auto now = after.statuses.find(identity);
    // An imprecise clause has no obligation to own what it reads.
    if (candidate.fix.is_weakening)
        return after.counts[Failed] < before.counts[Failed] &&
               (now == after.statuses.end() || now->second != Failed);
    return now != after.statuses.end() && now->second == Proved &&
           (before.statuses[identity] == Failed || after.counts[Checked] < before.counts[Checked]);
}

/// A conjunct that rules out every run proves anything.
bool is_reached(const Verified& verified, const Standing& standing, const Identity& identity) {
    const auto entry =
        std::ranges::find_if(standing.identities, [&](const auto& each) { return each.second == identity; });
    const ir::Obligation& obligation = verified.module.obligations[entry->first];
    const ir::Function* function = find_body(verified.module, obligation.function);
    const bool is_at_return =
        obligation.kind == ir::ObligationKind::Ensures && obligation.related.file != nullptr;
    const std::optional<Situation> situation =
        function != nullptr
            ? inspect(verified, *function, {}, is_at_return ? obligation.related : obligation.location)
                  .situation
            : std::nullopt;
    return !situation || !situation->is_unreachable;
}

std::string title_of(const std::vector<ir::Replacement>& edits) {
    infer::LineIndex lines;
    std::string title;
    for (const auto& [location, text] : edits) {
        const std::string old = location.file->text.substr(lines.offset_of(location), location.width);
        const size_t first = text.find_first_not_of(' ');
        const std::string shown =
            first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
        title +=
            (title.empty() ? "" : ", ") + (old.empty()    ? fmt::format("insert '{}'", shown)
                                           : text.empty() ? fmt::format("remove '{}'", old)
                                                          : fmt::format("change '{}' to '{}'", old, shown));
    }
    title[0] = static_cast<char>(std::toupper(title[0]));
    return title;
}

} // namespace

std::optional<Fix> suggested_fix(const ir::Diagnostic& diagnostic, const ir::Diagnostics& all,
                                 const infer::Reader& read) {
    const auto texts = edited_files(diagnostic.fix);
    if (diagnostic.fix.empty() || !texts)
        return std::nullopt;
    ir::SourceFiles files;
    ir::Diagnostics after;
    read(*texts, files, after);
    const ir::Replacement& last = diagnostic.fix.back();
    const auto is_its_fault = [&](const ir::Diagnostic& each) {
        const ir::Location& at = each.location;
        if (at.file == nullptr || at.file->path != last.location.file->path || at.line != last.location.line)
            return false;
        const bool is_later = at.column >= last.location.column + std::max<size_t>(last.text.size(), 1);
        if (!is_later && at.column >= diagnostic.fix.front().location.column)
            return true;
        // A clause is given up at its first error, so mending that may show another.
        const bool was_hidden = !each.fix.empty() || (is_later && each.id == "annotation");
        const auto is_same = [&](const ir::Diagnostic& old) {
            return &old != &diagnostic && old.message == each.message;
        };
        return !was_hidden && std::ranges::none_of(all, is_same);
    };
    if (std::ranges::any_of(after, is_its_fault))
        return std::nullopt;
    return Fix{title_of(diagnostic.fix), diagnostic.fix, diagnostic.location};
}

std::vector<Fix> find_fixes(const Verified& verified, const Complaints& complaints,
                            const verifier::Options& options, const infer::Reader& read) {
    const Standing before(verified.module, verified.result, *options.function);
    const auto works = [&](const Candidate& candidate) {
        const auto texts = edited_files(candidate.fix.edits);
        ir::SourceFiles files;
        ir::Diagnostics diagnostics;
        const std::unique_ptr<ir::Module> module = texts ? read(*texts, files, diagnostics) : nullptr;
        if (module == nullptr)
            return false;
        const verifier::Result result = verifier::verify(*module, options);
        const Standing after(*module, result, *options.function);
        return has_effect(candidate, before, after) &&
               (!candidate.obligation || candidate.fix.is_weakening ||
                is_reached({*module, result, options.strict}, after,
                           before.identities.at(*candidate.obligation)));
    };
    const std::vector<Alternatives> choices = candidates_for(verified, *options.function, complaints);
    std::vector<const Candidate*> chosen(choices.size());
    options.jobs.for_each(choices.size(), [&](size_t index) {
        if (const auto found = std::ranges::find_if(choices[index], works); found != choices[index].end())
            chosen[index] = &*found;
    });
    std::vector<Fix> fixes;
    for (const Candidate* candidate : chosen)
        if (candidate != nullptr && std::ranges::count(fixes, candidate->fix.title, &Fix::title) == 0)
            fixes.push_back(candidate->fix);
    std::ranges::stable_partition(fixes, std::not_fn(&Fix::is_weakening));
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
    const size_t removed = proposal.checks_before - proposal.checks_after;
    Fix fix{fmt::format("Add inferred annotations to '{}', which remove {} check{}", *options.function,
                        removed, removed == 1 ? "" : "s")};
    for (const infer::Insertion& insertion : proposal.insertions)
        fix.edits.push_back({insertion_point(*module.file, insertion.offset), insertion.text});
    return fix;
}

} // namespace gradus::inspect
