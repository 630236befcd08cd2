// What the writers of one module share.
#pragma once

#include "instrument/counters.h"
#include "instrument/plan.h"
#include "instrument/selection.h"

#include <algorithm>

namespace gradus::instrument {

/// How the quick form of a clause tells that its parts are disjoint.
enum class QuickForm {
    Marks,
    Stamps, ///< Only in a closed program.
};

struct Context {
    const ir::Module& module;
    const ir::Verdicts& verdicts;
    const Plan& plan;
    const ir::ClosedProofs& closed;
    Counters counters;
    /// Each record has room for one.
    bool has_stamps =
        !std::ranges::all_of(closed.sites, [](const auto& each) { return each.second.is_always_shallow(); });

    /// What the code written so far calls, and so must be written too.
    std::set<const ir::Predicate*> predicates;
    std::set<std::pair<const ir::Predicate*, QuickForm>> quick_predicates;
    std::set<const ir::SpecFunction*> spec_functions;
    std::set<const ir::Function*> fallbacks;
    /// Some predicate is evaluated on memory as it was on entry, so none may read memory directly.
    bool predicates_see_the_past = false;

    [[nodiscard]] bool is_checked(std::optional<ir::ObligationId> obligation) const {
        return !is_proved(verdicts, obligation);
    }
    /// In a program that tracks nothing, the tests of ownership that remain can never be reached.
    [[nodiscard]] bool can_run(bool consults_ownership) const {
        return !consults_ownership || plan.tracks_ownership();
    }
    [[nodiscard]] bool checks_ownership(std::optional<ir::ObligationId> obligation) const {
        return is_checked(obligation) && plan.tracks_ownership();
    }
    [[nodiscard]] bool owns_all(const ir::Function& function) const {
        const auto body = closed.bodies.find(&function);
        return body != closed.bodies.end() && body->second.owns_all;
    }
    [[nodiscard]] std::string site_of(ir::ObligationId obligation) const {
        return site(module.obligations[obligation]);
    }
};

} // namespace gradus::instrument
