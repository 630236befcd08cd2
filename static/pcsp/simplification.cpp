#include "static/pcsp/simplification.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

/// Starts from nothing. Each counterexample has a premise that the whole solution rules out, and calls up the
/// simplest conjunct that does.
std::optional<Facts> needed_conjuncts(Checker& checker, const Facts& solution) {
    Facts needed(solution.size());
    while (const std::optional<Checker::Finding> failure = checker.first_failure(needed)) {
        const auto is_ruled_out = [&](const GroundAtom& premise) {
            const smt::Model model = model_at(checker.system.unknowns[premise.relation], premise.point);
            const std::vector<Term>& conjuncts = solution[premise.relation];
            const auto broken =
                std::ranges::find_if(conjuncts, [&](Term each) { return !model.holds(each); });
            if (broken != conjuncts.end())
                needed[premise.relation].push_back(*broken);
            return broken != conjuncts.end();
        };
        if (std::ranges::none_of(failure->example.premises, is_ruled_out))
            return std::nullopt;
    }
    return needed;
}

} // namespace

void simplify(Checker& checker, Facts& solution) {
    checker.assume(Facts(solution.size()));
    std::ranges::for_each(solution, sort_simplest_first);
    std::optional<Facts> needed = needed_conjuncts(checker, solution);
    if (!needed)
        return;
    solution = std::move(*needed);
    std::ranges::for_each(solution, sort_simplest_first);
    for (size_t unknown = 0; unknown < solution.size(); ++unknown) {
        for (size_t i = solution[unknown].size(); i-- > 0;) {
            Facts smaller = solution;
            smaller[unknown].erase(smaller[unknown].begin() + static_cast<long>(i));
            if (!checker.first_failure(smaller))
                solution = std::move(smaller);
        }
    }
}

} // namespace gradus::pcsp
