#include "static/pcsp/solve.h"

#include "static/pcsp/analysis.h"
#include "static/pcsp/inlining.h"
#include "static/pcsp/normalisation.h"
#include "static/pcsp/simplification.h"
#include "static/pcsp/spacer.h"
#include "static/pcsp/synthesis.h"
#include "static/pcsp/validation.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

/// Spacer waits this long at most for its facts.
constexpr uint64_t fact_finding_limit = 1'500'000;
/// Simplifying a solution may take this long, or a quarter as long as finding it did.
constexpr uint64_t simplifying_allowance = 50'000;

/// It ends early if the budget does. The checker assumes what it has found.
void find_facts(Checker& checker, uint64_t units) {
    checker.budget.within(units, [&] {
        const Vocabulary vocabulary = vocabulary_of(checker.system, checker.budget);
        Analysis(checker, vocabulary).finish_conjunctive_stages();
    });
}

Outcome run_engine(Checker& checker, const Options& options) {
    if (options.engine == Engine::Synthesis) {
        Outcome outcome = synthesise(checker, options);
        if (outcome.answer == Answer::Satisfiable)
            checker.budget.within(std::max(simplifying_allowance, checker.budget.spent() / 4),
                                  [&] { simplify(checker, outcome.solution); });
        return outcome;
    }
    if (!checker.system.is_horn())
        return {};
    if (options.engine == Engine::Spacer)
        return ask_spacer(checker, options.seed);
    // With another seed, so that it is no copy of the other where there are no facts.
    find_facts(checker, fact_finding_limit);
    return ask_spacer(checker, options.seed + 1);
}

/// Adds the instances of the given clauses that an instance of a clause with this origin rests on.
void trace_back(const Origin& origin, std::vector<std::pair<Term, Integer>> values,
                std::vector<Instance>& instances) {
    if (origin.parts.empty()) {
        instances.push_back({origin.given_clause, std::move(values)});
        return;
    }
    const smt::Model model = smt::Model::claiming(std::move(values));
    for (const Origin::Part& part : origin.parts) {
        std::vector<std::pair<Term, Integer>> inner;
        inner.reserve(part.values.size());
        for (const auto& [variable, value] : part.values)
            inner.emplace_back(variable, model.value(value));
        trace_back(*part.origin, std::move(inner), instances);
    }
}

Result validated(const Problem& problem, const Outcome& outcome, const Solution& inlined,
                 smt::Solver& solver) {
    Result result{outcome.answer};
    if (outcome.answer == Answer::Satisfiable) {
        result.solution = conjoined(problem.terms, outcome.solution);
        for (size_t i = 0; i < inlined.size(); ++i)
            if (!inlined[i].is_null())
                result.solution[i] = inlined[i];
        return satisfies(problem, result.solution, solver) ? result : Result();
    }
    for (const Example& example : outcome.refutation) {
        std::vector<std::pair<Term, Integer>> values;
        values.reserve(example.values.size());
        for (size_t i = 0; i < example.values.size(); ++i)
            values.emplace_back(example.clause->variables[i], example.values[i]);
        trace_back(*example.clause->origin, std::move(values), result.refutation);
    }
    return outcome.answer == Answer::Unsatisfiable && refutes(problem, result.refutation, solver) ? result
                                                                                                  : Result();
}

} // namespace

Result solve(const Problem& problem, const Options& options) {
    Budget budget(options);
    Result result;
    budget.within(options.work, [&] {
        System system = normalise(problem, budget);
        const Solution inlined = options.may_quantify ? inline_unknowns(system, budget) : Solution();
        Checker checker(system, budget);
        const Outcome outcome = run_engine(checker, options);
        result = validated(problem, outcome, inlined, checker.spare_solver());
    });
    result.work = budget.spent();
    return result;
}

Facts inductive_facts(const Problem& problem, const Options& options) {
    Budget budget(options);
    Facts facts(problem.unknowns.size());
    budget.within(options.work, [&] {
        const System system = normalise(problem, budget);
        Checker checker(system, budget);
        find_facts(checker, options.work);
        facts = checker.assumed();
        for (std::vector<Term>& each : facts)
            each = checker.irredundant(problem.terms.truth(true), each);
    });
    return facts;
}

} // namespace gradus::pcsp
