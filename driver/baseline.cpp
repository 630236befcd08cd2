#include "driver/baseline.h"

#include "driver/places.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::driver {
namespace {

using Recorded = std::vector<const Baseline::Obligation*>;
using Outcomes = std::vector<const Outcome*>;

bool is_proved(const Baseline::Obligation* obligation) {
    return obligation->is_proved;
}

bool is_proved(const Outcome* outcome) {
    return outcome->status == ir::Status::Proved;
}

std::string without_blanks(std::string text) {
    std::erase_if(text, [](unsigned char each) { return std::isspace(each) != 0; });
    return text;
}

/// The functions of a run, under the names that a baseline has for them.
class CurrentFunctions {
public:
    struct Function {
        ir::Location location;
        Outcomes outcomes;
    };

    CurrentFunctions(const Baseline& baseline, const Verification& found, const Options& options)
        : folder_(baseline.folder) {
        for (const Entry& entry : found.report) {
            Function& function = all[{name_of(entry.location.file), entry.name, entry.is_predicate}];
            function.location = entry.location;
            for (const Outcome& outcome : entry.outcomes)
                function.outcomes.push_back(&outcome);
        }
        if (!options.function)
            for (const std::string& path : found.input_files())
                whole_files_.insert(relative_if_near(path, folder_));
    }

    /// Whether it has been deleted, renamed or moved, and not just left out of this run.
    [[nodiscard]] bool is_gone(const Baseline::Owner& owner) const {
        std::error_code unreadable;
        return !all.contains(owner) &&
               (whole_files_.contains(owner.file) || !exists(folder_ / owner.file, unreadable));
    }

    std::map<Baseline::Owner, Function> all;

private:
    const std::string& name_of(const ir::SourceFile* file) {
        const auto [known, is_new] = names_.try_emplace(file);
        if (is_new && file != nullptr)
            known->second = relative_if_near(file->path, folder_);
        return known->second;
    }

    std::filesystem::path folder_;
    std::map<const ir::SourceFile*, std::string> names_;
    std::set<std::string> whole_files_;
};

/// Pairs a function's obligations with its recorded ones, to find those that have lost their proofs.
class Comparison {
public:
    Comparison(const std::vector<Baseline::Obligation>& recorded, const CurrentFunctions::Function& now,
               const std::string& name, ir::Diagnostics& errors)
        : recorded_(recorded), now_(now), name_(name), errors_(errors) {}

    void report_losses() {
        std::map<std::pair<std::string, std::string>, Group> by_text;
        for (const Baseline::Obligation& each : recorded_)
            by_text[{each.kind, without_blanks(each.text)}].before.push_back(&each);
        for (const Outcome* each : now_.outcomes)
            by_text[{std::string(ir::to_string(each->obligation.kind)),
                     without_blanks(each->obligation.text)}]
                .after.push_back(each);

        // What is left over may be the same obligation in other words.
        std::map<std::string, Group> by_kind;
        for (auto& [key, group] : by_text) {
            Group& rest = by_kind[key.first];
            if (group.before.empty() && key.second != "true")
                ++rest.new_texts;
            else if (group.after.empty() && is_promise(key.first) && is_proved(group.before.front()))
                rest.dropped_promises.push_back(group.before.front());
            pair_off(group, /*in_order=*/group.before.size() == group.after.size());
            rest.before.insert(rest.before.end(), group.before.begin(), group.before.end());
            rest.after.insert(rest.after.end(), group.after.begin(), group.after.end());
        }

        const bool had_no_check = std::ranges::all_of(recorded_, &Baseline::Obligation::is_proved);
        for (auto& [kind, group] : by_kind) {
            pair_off(group, /*in_order=*/false);
            for (const Outcome* added : group.after)
                if (had_no_check)
                    report(*added, fmt::format("the baseline has all of '{}' as proved", name_));
            if (group.dropped_promises.size() > group.new_texts)
                for (const Baseline::Obligation* dropped : group.dropped_promises)
                    report_dropped(*dropped);
        }
    }

private:
    struct Group {
        Recorded before;
        Outcomes after;
        Recorded dropped_promises;
        size_t new_texts = 0;
    };

    /// Other obligations go when the code that needed them does.
    static bool is_promise(std::string_view kind) {
        using enum ir::ObligationKind;
        return std::ranges::any_of(std::array{Ensures, MayEnsure, Passert, Expectation},
                                   [&](ir::ObligationKind each) { return ir::to_string(each) == kind; });
    }

    /// Leaves those that have no partner. Out of order, like is first paired with like.
    void pair_off(Group& group, bool in_order) {
        if (!in_order) {
            for (const bool proved : {true, false}) {
                const auto is_alike = [&](const auto* each) { return is_proved(each) == proved; };
                const auto pairs = std::min(std::ranges::count_if(group.before, is_alike),
                                            std::ranges::count_if(group.after, is_alike));
                const auto drop_paired = [&](auto& list) {
                    auto left = pairs;
                    std::erase_if(list, [&](const auto* each) { return is_alike(each) && left-- > 0; });
                };
                drop_paired(group.before);
                drop_paired(group.after);
            }
        }
        for (; !group.before.empty() && !group.after.empty(); group.before.pop_back(), group.after.pop_back())
            if (is_proved(group.before.back()))
                report(*group.after.back(),
                       group.before.back()->text == group.after.back()->obligation.text
                           ? "the baseline has it as proved"
                           : fmt::format("the baseline has '{}' as proved", group.before.back()->text));
    }

    /// One that has failed is an error already.
    void report(const Outcome& outcome, const std::string& reason) {
        if (outcome.status == ir::Status::Proved || outcome.status == ir::Status::Failed)
            return;
        const ir::Obligation& obligation = outcome.obligation;
        errors_.push_back(
            {.id = "baseline",
             .location = obligation.location,
             .message = fmt::format("'{}' ({}) is only {}, but {}", obligation.text,
                                    ir::to_string(obligation.kind), ir::to_string(outcome.status), reason)});
        if (obligation.related.file != nullptr)
            errors_.back().notes.push_back(
                {.message = obligation.related_text, .location = obligation.related});
    }

    void report_dropped(const Baseline::Obligation& promise) {
        errors_.push_back(
            {.id = "baseline",
             .location = now_.location,
             .message = fmt::format("'{}' no longer claims '{}' ({}), which the baseline has as proved",
                                    name_, promise.text, promise.kind)});
    }

    const std::vector<Baseline::Obligation>& recorded_;
    const CurrentFunctions::Function& now_;
    const std::string& name_;
    ir::Diagnostics& errors_;
};

} // namespace

ir::Diagnostics find_regressions(const Baseline& baseline, const Verification& found,
                                 const Options& options) {
    const CurrentFunctions current(baseline, found, options);
    std::multimap<std::pair<std::string, bool>, const std::vector<Baseline::Obligation>*> moved;
    for (const auto& [owner, obligations] : baseline.obligations)
        if (current.is_gone(owner))
            moved.emplace(std::pair(owner.name, owner.is_predicate), &obligations);
    std::set<std::string> unchecked;
    for (const Trusted& item : found.trusted)
        if (item.kind == Trusted::Kind::Unchecked)
            unchecked.insert(item.name);

    ir::Diagnostics errors;
    for (const auto& [owner, function] : current.all) {
        const std::vector<Baseline::Obligation>* recorded = nullptr;
        if (const auto same = baseline.obligations.find(owner); same != baseline.obligations.end())
            recorded = &same->second;
        else if (const std::pair name(owner.name, owner.is_predicate); moved.count(name) == 1)
            recorded = moved.find(name)->second;
        else
            continue;
        const auto has_proof = [](const Baseline::Obligation& each) { return each.is_proved; };
        if (unchecked.contains(owner.name) && std::ranges::any_of(*recorded, has_proof) &&
            std::ranges::none_of(function.outcomes, [](const Outcome* each) { return is_proved(each); }))
            errors.push_back({.id = "baseline",
                              .location = function.location,
                              .message = fmt::format("'{}' is now trusted, but the baseline has proofs of it",
                                                     owner.name)});
        else
            Comparison(*recorded, function, owner.name, errors).report_losses();
    }
    std::ranges::stable_sort(errors, {}, [](const ir::Diagnostic& each) {
        const ir::Location& place = each.location;
        return std::tuple(place.file == nullptr ? std::string_view() : place.file->path, place.line,
                          place.column);
    });
    if (!errors.empty())
        errors.back().notes.push_back(
            {ir::Note::Kind::Hint,
             "if that is meant, run again with --write-baseline in place of --baseline"});
    return errors;
}

void update(Baseline& baseline, const Verification& found, const Options& options) {
    const CurrentFunctions current(baseline, found, options);
    std::erase_if(baseline.obligations, [&](const auto& each) { return current.is_gone(each.first); });
    for (const auto& [owner, function] : current.all) {
        std::vector<Baseline::Obligation>& recorded = baseline.obligations[owner] = {};
        for (const Outcome* each : function.outcomes)
            recorded.push_back(
                {std::string(ir::to_string(each->obligation.kind)), each->obligation.text, is_proved(each)});
    }
}

} // namespace gradus::driver
