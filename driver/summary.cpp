#include "driver/summary.h"

#include "ir/fields.h"

#include <algorithm>
#include <filesystem>
#include <unordered_map>

namespace gradus::driver {
namespace {

/// Calls `visit` on each pointer to a file, however deep it lies.
template <class Value>
void for_each_file(Value& value, const auto& visit) {
    if constexpr (std::is_same_v<Value, const ir::SourceFile*>)
        visit(value);
    else if constexpr (PlainStruct<Value>)
        for_each_field(value, [&](auto& field) { for_each_file(field, visit); });
    else if constexpr (std::ranges::range<Value> && !std::is_same_v<Value, std::string>)
        for (auto& element : value)
            for_each_file(element, visit);
}

auto place_key(const ir::Location& location) {
    return std::tuple(location.file, location.line, location.column);
}

ir::Status worse(ir::Status first, ir::Status second) {
    return first == ir::Status::Proved || second == ir::Status::Failed ? second : first;
}

/// A macro may give one place several equal obligations. They are paired off in order.
void join_outcomes(std::vector<Outcome>& joined, std::vector<Outcome> more) {
    const auto key_of = [](const ir::Obligation& each) {
        return std::tuple(place_key(each.location), place_key(each.related), each.kind, each.text);
    };
    std::multimap<decltype(key_of({})), size_t> unpaired;
    for (size_t i = 0; i < joined.size(); ++i)
        unpaired.emplace(key_of(joined[i].obligation), i);
    for (Outcome& outcome : more) {
        const auto [first, last] = unpaired.equal_range(key_of(outcome.obligation));
        if (first == last) {
            joined.push_back(std::move(outcome));
        } else {
            joined[first->second].status = worse(joined[first->second].status, outcome.status);
            unpaired.erase(first);
        }
    }
}

/// A file that only calls a function has the same contract to check as the file that defines it.
void fold_declarations(Report& report) {
    std::map<std::pair<decltype(place_key({})), std::string_view>, Entry*> definitions;
    for (Entry& entry : report)
        for (const Outcome& outcome : entry.outcomes)
            if (outcome.is_framing && !entry.is_only_declared && !entry.is_predicate)
                definitions.try_emplace({place_key(outcome.obligation.location), entry.name}, &entry);
    for (Entry& entry : report) {
        if (!entry.is_only_declared || entry.outcomes.empty())
            continue;
        const auto found =
            definitions.find({place_key(entry.outcomes.front().obligation.location), entry.name});
        if (found != definitions.end())
            join_outcomes(found->second->outcomes, std::exchange(entry.outcomes, {}));
    }
    std::erase_if(report, [](const Entry& each) { return each.is_only_declared && each.outcomes.empty(); });
}

template <class Element>
void move_to_end(std::vector<Element>& whole, std::vector<Element>& more) {
    std::ranges::move(more, std::back_inserter(whole));
}

} // namespace

void SourcePool::adopt(Summary& summary, size_t rank) {
    std::unordered_map<const ir::SourceFile*, const ir::SourceFile*> copies = {{nullptr, nullptr}};
    for_each_file(summary, [&](const ir::SourceFile*& file) {
        const auto [copy, is_new] = copies.try_emplace(file);
        if (is_new)
            copy->second = copy_of(*file, rank);
        file = copy->second;
    });
}

const ir::SourceFile* SourcePool::copy_of(const ir::SourceFile& file, size_t rank) {
    std::error_code not_on_disk;
    std::string path = std::filesystem::canonical(file.path, not_on_disk);
    if (not_on_disk)
        path = file.path;
    auto known = by_path_and_text_.find({path, file.text});
    if (known == by_path_and_text_.end()) {
        Slot& slot = slots_.emplace_back(Slot{file, rank});
        known = by_path_and_text_.try_emplace({std::move(path), slot.file.text}, &slot).first;
    }
    Slot& slot = *known->second;
    if (rank < slot.rank) {
        slot.rank = rank;
        slot.file.path = file.path;
    }
    return &slot.file;
}

void SummaryJoiner::add(size_t number, Summary summary) {
    const std::scoped_lock lock(mutex_);
    files_.adopt(summary, number);
    waiting_.emplace(number, std::move(summary));
    for (; waiting_.contains(joined_count_); ++joined_count_)
        join(std::move(waiting_.extract(joined_count_).mapped()));
}

Summary& SummaryJoiner::finish() {
    fold_declarations(whole_.report);
    return whole_;
}

void SummaryJoiner::join(Summary summary) {
    join(std::move(summary.of_reading), whole_.of_reading);
    join(std::move(summary.of_proving), whole_.of_proving);
    for (Entry& entry : summary.report) {
        const auto [position, is_new] = entry_positions_.try_emplace(
            {place_key(entry.location), entry.is_predicate, entry.name}, whole_.report.size());
        if (is_new) {
            whole_.report.push_back(std::move(entry));
        } else {
            Entry& joined = whole_.report[position->second];
            joined.is_only_declared &= entry.is_only_declared;
            join_outcomes(joined.outcomes, std::move(entry.outcomes));
        }
    }
    move_to_end(whole_.trust.items, summary.trust.items);
    move_to_end(whole_.trust.definitions, summary.trust.definitions);
    whole_.verified += summary.verified;
    whole_.reused += summary.reused;
}

/// Only what an earlier file has said is left out: one file may have reason to repeat itself.
void SummaryJoiner::join(ir::Diagnostics more, ir::Diagnostics& joined) {
    std::set<DiagnosticKey> said;
    for (ir::Diagnostic& diagnostic : more) {
        DiagnosticKey key{diagnostic.severity, diagnostic.message, {place_key(diagnostic.location)}};
        for (const ir::Note& note : diagnostic.notes)
            if (note.location.file != nullptr)
                std::get<std::vector<Place>>(key).push_back(place_key(note.location));
        if (!diagnostics_.contains(key))
            joined.push_back(std::move(diagnostic));
        said.insert(std::move(key));
    }
    diagnostics_.merge(said);
}

} // namespace gradus::driver
