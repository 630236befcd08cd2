#include "static/pcsp/spacer.h"

#include <limits>

namespace gradus::pcsp {
namespace {

smt::HornProblem as_horn_problem(Checker& checker) {
    smt::HornProblem horn;
    for (const Unknown& unknown : checker.system.unknowns)
        horn.parameters.push_back(unknown.parameters);
    for (size_t i = 0; i < checker.system.clauses.size(); ++i) {
        smt::HornProblem::Rule& rule = horn.rules.emplace_back();
        smt::Rewriter without_head;
        for (const Occurrence& each : checker.system.clauses[i].occurrences) {
            if (each.is_premise) {
                rule.premises.push_back({each.flag, {each.unknown, each.arguments}});
                continue;
            }
            rule.head = {each.unknown, each.arguments};
            without_head.replace(each.flag, checker.system.terms.number(0));
        }
        rule.body = without_head(checker.strengthened(i));
    }
    return horn;
}

/// Spacer names the points of a step, but neither the clause nor the values of its other symbols.
std::optional<Example> replay(Checker& checker, const smt::HornResult::Step& step) {
    const System& system = checker.system;
    const auto is_at_atom = [&](const GroundAtom& atom) {
        return is_at(system.terms, system.unknowns[atom.relation].parameters, atom.point);
    };
    Solution premises(system.unknowns.size(), system.terms.truth(false));
    Solution conclusions(system.unknowns.size(), system.terms.truth(true));
    for (const GroundAtom& atom : step.premises)
        premises[atom.relation] = premises[atom.relation] || is_at_atom(atom);
    if (step.conclusion)
        conclusions[step.conclusion->relation] = !is_at_atom(*step.conclusion);
    for (size_t i = 0; i < system.clauses.size(); ++i) {
        const Occurrence* head = system.clauses[i].head();
        if (step.conclusion ? head == nullptr || head->unknown != step.conclusion->relation : head != nullptr)
            continue;
        if (Checker::Finding found = checker.check(i, premises, conclusions);
            found.answer == Answer::Satisfiable)
            return std::move(found.example);
    }
    return std::nullopt;
}

} // namespace

Outcome ask_spacer(Checker& checker, uint64_t seed) {
    const smt::HornProblem horn = as_horn_problem(checker);
    constexpr uint64_t most_units = std::numeric_limits<int>::max() / Budget::resources_per_unit;
    const uint64_t units = checker.budget.left() + 1;
    const auto resources = static_cast<unsigned>(units < most_units ? units * Budget::resources_per_unit : 0);
    const smt::HornResult result =
        solve_horn(checker.system.terms, horn, resources, static_cast<unsigned>(seed - 1));
    checker.budget.spend(result.spent / Budget::resources_per_unit);

    Outcome outcome{result.answer, checker.assumed_and(result.solution)};
    for (const smt::HornResult::Step& step : result.derivation) {
        std::optional<Example> example = replay(checker, step);
        if (!example)
            return {};
        outcome.refutation.push_back(std::move(*example));
    }
    return outcome;
}

} // namespace gradus::pcsp
