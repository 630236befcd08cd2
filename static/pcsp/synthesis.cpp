#include "static/pcsp/synthesis.h"

#include "static/pcsp/analysis.h"
#include "static/pcsp/learner.h"
#include "static/pcsp/simulation.h"
#include "static/pcsp/unrolling.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

/// A turn lasts this long, and an eighth of the work so far.
constexpr uint64_t shortest_turn = 3000;
/// The learner waits this long at most for the conjunctive stages of the analysis.
constexpr uint64_t head_start = 400'000;

/// One way of working at the problem.
struct Strand {
    std::function<std::optional<Outcome>()> step;
    uint64_t share = 1;
    std::function<bool()> is_ready = [] { return true; };
    uint64_t spent = 0;
};

Outcome take_turns(std::vector<Strand> strands, Budget& budget) {
    while (!strands.empty()) {
        const auto next = std::ranges::min_element(strands, {}, [](const Strand& each) {
            return std::pair(!each.is_ready(), each.spent / each.share);
        });
        const uint64_t start = budget.spent();
        const uint64_t turn = next->share * (shortest_turn + start / 8) / 4;
        std::optional<Outcome> outcome;
        do
            outcome = next->step();
        while (!outcome && budget.spent() - start < turn);
        next->spent += budget.spent() - start;
        if (outcome && outcome->answer != Answer::Unknown)
            return std::move(*outcome);
        if (outcome)
            strands.erase(next);
    }
    return {};
}

} // namespace

Outcome synthesise(Checker& checker, const Options& options) {
    const System& system = checker.system;
    Budget& budget = checker.budget;
    if (!options.known.empty())
        checker.assume(options.known);
    if (checker.are_goals_met())
        return {Answer::Satisfiable, checker.assumed()};
    // Most false goals fail within a few steps, so that comes before any preparation.
    Unrolling unrolling(checker);
    const std::optional<Outcome> unrolled = unrolling.step();
    if (unrolled && unrolled->answer != Answer::Unknown)
        return *unrolled;

    const Vocabulary vocabulary = vocabulary_of(system, budget);
    Learner learner(checker, vocabulary, options);
    Analysis analysis(checker, vocabulary, options.known.empty() ? 0 : Analysis::conjunctive_stages);
    const auto analyse = [&]() -> std::optional<Outcome> {
        if (analysis.is_done())
            return Outcome();
        if (!analysis.step())
            return std::nullopt;
        if (checker.are_goals_met())
            return Outcome{Answer::Satisfiable, checker.assumed()};
        learner.catch_up();
        return std::nullopt;
    };
    const bool analyses = options.analyses && system.is_horn();
    const auto may_learn = [&] {
        return !analyses || analysis.stage() >= Analysis::conjunctive_stages || budget.spent() > head_start;
    };

    std::vector<Strand> strands = {{[&] { return learner.step(); }, 4, may_learn}};
    if (analyses)
        strands.push_back({analyse, 4});
    if (!unrolled)
        strands.push_back({[&] { return unrolling.step(); }, 1});
    Simulation simulation(checker);
    strands.push_back({[&] { return simulation.step(); }, system.is_horn() ? 1U : 2U, may_learn});
    return take_turns(std::move(strands), budget);
}

} // namespace gradus::pcsp
