#include "driver/baseline.h"

#include "driver/baseline_comparison.h"
#include "driver/places.h"

#include <algorithm>

namespace gradus::driver {
namespace {

/// The functions of a run, under the names that a baseline has for them.
class CurrentFunctions {
public:
    CurrentFunctions(const Baseline& baseline, const Verification& found, const Options& options)
        : baseline_(baseline) {
        std::set<std::pair<const ir::SourceFile*, std::string>> unchecked;
        for (const Trusted& item : found.trusted)
            if (item.kind == Trusted::Kind::Unchecked)
                unchecked.emplace(item.location.file, item.name);
        for (const Entry& entry : found.report) {
            if (entry.is_only_declared)
                continue;
            CurrentFunction& function =
                all.try_emplace({name_of(entry.location.file), entry.name, entry.is_predicate},
                                CurrentFunction{entry.name,
                                                entry.location,
                                                {},
                                                unchecked.contains({entry.location.file, entry.name})})
                    .first->second;
            for (const Outcome& outcome : entry.outcomes)
                function.outcomes.push_back(&outcome);
        }
        if (!options.function)
            for (const Source& source : found.sources())
                whole_files_.insert(relative_if_near(source.path, baseline.folder));
        // No run can tell that it has seen all of a header, and every program has a `main` of its own.
        for (const auto& [owner, obligations] : baseline.obligations)
            if ((is_gone(owner) || (owner.file.ends_with(".h") && !all.contains(owner))) &&
                owner.name != "main")
                missing_.emplace(std::pair(owner.name, owner.is_predicate), owner);
    }

    /// Whether it has been deleted, renamed or moved, and not just left out of this run.
    [[nodiscard]] bool is_gone(const Baseline::Owner& owner) const {
        std::error_code unreadable;
        return !all.contains(owner) &&
               (whole_files_.contains(owner.file) || !exists(baseline_.folder / owner.file, unreadable));
    }

    /// What the baseline calls it, if it has it in this file or in one that it has left.
    [[nodiscard]] std::optional<Baseline::Owner> as_recorded(const Baseline::Owner& owner) const {
        if (baseline_.obligations.contains(owner))
            return owner;
        const auto [first, last] = missing_.equal_range({owner.name, owner.is_predicate});
        const auto likest = std::ranges::max_element(
            first, last, {}, [&](const auto& each) { return common_ending(each.second.file, owner.file); });
        return likest != last ? std::optional(likest->second) : std::nullopt;
    }

    std::map<Baseline::Owner, CurrentFunction> all;

private:
    const std::string& name_of(const ir::SourceFile* file) {
        const auto [known, is_new] = names_.try_emplace(file);
        if (is_new && file != nullptr)
            known->second = relative_if_near(file->path, baseline_.folder);
        return known->second;
    }

    const Baseline& baseline_;
    std::map<const ir::SourceFile*, std::string> names_;
    std::set<std::string> whole_files_;
    std::multimap<std::pair<std::string, bool>, Baseline::Owner> missing_;
};

} // namespace

ir::Diagnostics find_regressions(const Baseline& baseline, const Verification& found,
                                 const Options& options) {
    const CurrentFunctions current(baseline, found, options);
    ir::Diagnostics losses;
    bool has_compared = false;
    for (const auto& [owner, function] : current.all) {
        if (const std::optional<Baseline::Owner> recorded = current.as_recorded(owner)) {
            report_losses(baseline.obligations.at(*recorded), function, losses);
            has_compared = true;
        }
    }
    if (!has_compared && found.has_verdicts && !baseline.obligations.empty())
        return {{.severity = ir::Severity::Warning,
                 .id = "baseline",
                 .message = "nothing was compared: the baseline has none of these functions",
                 .notes = {{ir::Note::Kind::Hint, "its paths start from its own folder"}}}};

    std::ranges::stable_sort(losses, {}, [](const ir::Diagnostic& each) {
        const ir::Location& place = each.location;
        return std::tuple(place.file == nullptr ? std::string_view() : place.file->path, place.line,
                          place.column);
    });
    if (!losses.empty())
        losses.back().notes.push_back(
            {ir::Note::Kind::Hint,
             "if that is meant, run again with --write-baseline in place of --baseline"});
    return losses;
}

void update(Baseline& baseline, const Verification& found, const Options& options) {
    const CurrentFunctions current(baseline, found, options);
    std::erase_if(baseline.obligations, [&](const auto& each) { return current.is_gone(each.first); });
    for (const auto& [owner, function] : current.all) {
        std::vector<Baseline::Obligation>& recorded = baseline.obligations[owner] = {};
        for (const Outcome* each : function.outcomes)
            recorded.push_back(
                {recorded_kind(*each), each->obligation.text, each->status == ir::Status::Proved});
    }
}

} // namespace gradus::driver
