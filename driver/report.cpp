#include "driver/report.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace gradus::driver {
namespace {

/// Functions and predicates have separate name spaces.
using EntryKey = std::pair<bool, std::string_view>;

enum class Frames { Nothing, Predicate, Contract };

std::vector<Frames> what_each_obligation_frames(const ir::Module& module) {
    std::vector<Frames> frames(module.obligations.size(), Frames::Nothing);
    const auto mark = [&](const ir::Framing& framing, Frames what) {
        for (const auto& [conjunct, id] : framing)
            frames[id] = what;
    };
    for (const ir::Predicate& predicate : module.predicates)
        mark(predicate.framing, Frames::Predicate);
    for (const ir::Function& function : module.functions) {
        mark(function.contract.precondition_framing, Frames::Contract);
        mark(function.contract.postcondition_framing, Frames::Contract);
    }
    return frames;
}

std::map<EntryKey, Entry> entries_with_obligations(const ir::Module& module, const ir::Verdicts& verdicts) {
    const std::vector<Frames> frames = what_each_obligation_frames(module);
    std::map<EntryKey, Entry> entries;
    for (size_t id = 0; id < module.obligations.size(); ++id) {
        const ir::Obligation& obligation = module.obligations[id];
        Entry& entry = entries[{frames[id] == Frames::Predicate, obligation.function}];
        if (entry.outcomes.empty())
            entry.location = obligation.location;
        entry.outcomes.push_back({.obligation = obligation,
                                  .status = verdicts.of_obligation[id].status,
                                  .is_framing = frames[id] != Frames::Nothing});
    }
    return entries;
}

auto source_order(const ir::Location& location, const ir::SourceFile* unit_file) {
    const std::string_view path = location.file == nullptr ? std::string_view() : location.file->path;
    return std::tuple(location.file == unit_file, path, location.line, location.column); // Headers first.
}

Report entries_of(const ir::Module& module, const ir::Verdicts& verdicts) {
    std::map<EntryKey, Entry> entries = entries_with_obligations(module, verdicts);
    std::set<EntryKey> defined;
    for (const ir::Function& function : module.functions) {
        const EntryKey key{false, function.source_name};
        if (function.body)
            defined.insert(key);
        if ((function.body && !function.is_in_system_header) || entries.contains(key)) {
            entries[key].location = function.location;
            entries[key].is_only_declared = !defined.contains(key);
        }
    }
    for (const ir::Predicate& predicate : module.predicates)
        if (const auto found = entries.find({true, predicate.name}); found != entries.end())
            found->second.location = predicate.location;

    Report report;
    for (auto& [key, entry] : entries) {
        std::tie(entry.is_predicate, entry.name) = key;
        entry.unit_file = module.file;
        std::ranges::stable_sort(entry.outcomes, {}, [&](const Outcome& outcome) {
            return source_order(outcome.obligation.location, module.file);
        });
        report.push_back(std::move(entry));
    }
    std::ranges::stable_sort(report, {},
                             [&](const Entry& entry) { return source_order(entry.location, module.file); });
    return report;
}

} // namespace

void Tally::add(const std::vector<Outcome>& outcomes) {
    for (const Outcome& outcome : outcomes) {
        switch (outcome.status) {
        case ir::Status::Proved:
            ++proved;
            break;
        case ir::Status::Checked:
            ++checked;
            ++checked_by_kind[outcome.obligation.kind];
            break;
        case ir::Status::Tested:
            ++tested;
            break;
        case ir::Status::Failed:
            ++failed;
            break;
        }
    }
}

Tally Entry::tally() const {
    Tally tally;
    tally.add(outcomes);
    return tally;
}

Report make_report(const ir::Module& module, const ir::Verdicts& verdicts,
                   const std::optional<std::string>& only_function) {
    Report report = entries_of(module, verdicts);
    if (only_function)
        std::erase_if(report, [&](const Entry& entry) {
            return entry.is_predicate ? entry.tally().failed == 0 : entry.name != *only_function;
        });
    return report;
}

Tally total(const Report& report) {
    Tally tally;
    for (const Entry& entry : report)
        tally.add(entry.outcomes);
    return tally;
}

std::vector<const ir::Obligation*> remaining_checks(const Report& report) {
    std::vector<const ir::Obligation*> checks;
    for (const Entry& entry : report)
        for (const Outcome& outcome : entry.outcomes)
            if (outcome.status == ir::Status::Checked)
                checks.push_back(&outcome.obligation);
    return checks;
}

} // namespace gradus::driver
