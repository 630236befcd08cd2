#include "static/inspect/standing.h"

#include "ir/blame.h"

#include <algorithm>

namespace gradus::inspect {
namespace {

using Wording = std::pair<ir::ObligationKind, std::string_view>;

} // namespace

Standing::Standing(const Verified& verified, const std::string& function) {
    const ir::Diagnostics& diagnostics = verified.result.diagnostics;
    std::map<Wording, size_t> namesakes;
    for (ir::ObligationId id = 0; id < verified.module.obligations.size(); ++id) {
        const ir::Obligation& obligation = verified.module.obligations[id];
        if (obligation.function != function)
            continue;
        const ir::Status status = verified.result.verdicts.of_obligation[id].status;
        const auto is_accusation = [&](const ir::Diagnostic& each) { return accuses(each, obligation); };
        entries_[{obligation.kind, obligation.text, namesakes[{obligation.kind, obligation.text}]++}] = {
            id, status, status != ir::Status::Proved && std::ranges::any_of(diagnostics, is_accusation)};
    }
    for (const ir::Diagnostic& diagnostic : diagnostics)
        reported_.insert(diagnostic.id);
}

const Standing::Identity& Standing::identity_of(ir::ObligationId id) const {
    return std::ranges::find(entries_, id, [](const auto& each) { return each.second.id; })->first;
}

const Standing::Entry* Standing::find(const Identity& identity) const {
    const auto found = entries_.find(identity);
    return found != entries_.end() ? &found->second : nullptr;
}

size_t Standing::count(ir::Status status) const {
    return static_cast<size_t>(
        std::ranges::count(entries_, status, [](const auto& each) { return each.second.status; }));
}

bool Standing::has_new_fault(const Standing& before) const {
    return std::ranges::any_of(entries_, [&](const auto& each) {
        const Entry& now = each.second;
        const Entry* old = before.find(each.first);
        if (old != nullptr && old->status == ir::Status::Failed)
            return false;
        // The warning that an operation may overflow has the same id as the one that it must.
        const bool is_doomed = now.is_accused && std::get<0>(each.first) != ir::ObligationKind::Overflow;
        return now.status == ir::Status::Failed || (is_doomed && (old == nullptr || !old->is_accused));
    });
}

/// One that is added may come before its namesakes, so they are only counted.
bool Standing::proves_additions(const Standing& before) const {
    struct Growth {
        int all = 0, unproved = 0;
    };
    std::map<Wording, Growth> growths;
    for (const auto& [standing, sign] : {std::pair(this, 1), std::pair(&before, -1)}) {
        for (const auto& [identity, entry] : standing->entries_) {
            Growth& growth = growths[{std::get<0>(identity), std::get<1>(identity)}];
            growth.all += sign;
            growth.unproved += entry.status != ir::Status::Proved ? sign : 0;
        }
    }
    return std::ranges::none_of(
        growths, [](const auto& each) { return each.second.all > 0 && each.second.unproved > 0; });
}

} // namespace gradus::inspect
