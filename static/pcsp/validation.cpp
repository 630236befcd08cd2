#include "static/pcsp/validation.h"

#include "static/pcsp/formula.h"
#include "static/smt/flag.h"
#include "static/smt/quantifier.h"
#include "static/smt/rewriter.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

constexpr unsigned linear_validation_budget = 50'000'000;
constexpr unsigned exact_validation_budget = 400'000;

class Validator {
public:
    Validator(const Problem& problem, smt::Solver& linear)
        : problem_(problem), linear_(linear), unknown_of_(problem.unknowns) {}

    bool satisfies(const Solution& solution) {
        for (size_t i = 0; i < solution.size(); ++i)
            witnesses_.push_back(other_symbols(solution[i], problem_.unknowns[i].parameters));
        return std::ranges::all_of(problem_.clauses, [&](Term clause) { return is_valid(clause, solution); });
    }

    bool refutes(std::vector<Instance>& instances) {
        std::vector<Term> said;
        std::unordered_set<uint32_t> seen = {problem_.terms.truth(true)->id};
        std::vector<Instance> kept;
        for (Instance& instance : instances) {
            instance.ground = ground(instance);
            if (seen.insert(instance.ground->id).second) {
                said.push_back(instance.ground);
                kept.push_back(std::move(instance));
            }
        }
        instances = std::move(kept);
        return is_contradictory(said);
    }

private:
    [[nodiscard]] std::vector<Term> other_symbols(Term formula, std::span<const Term> parameters) const {
        std::vector<Term> symbols = parts_of({&formula, 1});
        std::erase_if(symbols, [&](Term part) {
            return part->op != Op::Symbol || unknown_of_(part) ||
                   std::ranges::find(parameters, part) != parameters.end();
        });
        return symbols;
    }

    [[nodiscard]] std::vector<Term> applications_in(Term formula) const {
        std::vector<Term> applications;
        for_each_part(formula, [&](Term part) {
            if (unknown_of_(part) &&
                (part->op == Op::Apply || problem_.unknowns[*unknown_of_(part)].parameters.empty()))
                applications.push_back(part);
            return true;
        });
        return applications;
    }

    /// The solution at the arguments of an application. Its other symbols are either new, or stay as they
    /// are.
    Term meaning(Term application, const Solution& solution, bool renames) {
        const size_t unknown = *unknown_of_(application);
        smt::Rewriter rewrite =
            smt::replacing(problem_.unknowns[unknown].parameters, smt::ground_operands(application));
        if (renames)
            for (const Term symbol : witnesses_[unknown])
                rewrite.replace(symbol, problem_.terms.function(symbol->bounds));
        return rewrite(solution[unknown]);
    }

    // An application holds just if its meaning does for some values of the other symbols. So it follows from
    // the meaning at any values, of which the clause's own are the likely ones, and it implies the meaning at
    // values that nothing else speaks of.
    bool is_valid(Term clause, const Solution& solution) {
        std::vector<Term> facts = {!clause};
        std::vector<Term> pending = applications_in(clause);
        bool has_witnesses = false;
        for (const Term application : pending) {
            facts.push_back(implies(meaning(application, solution, false), smt::as_condition(application)));
            has_witnesses |= !witnesses_[*unknown_of_(application)].empty();
        }
        if (has_witnesses && is_contradictory_in(linear_, facts, linear_validation_budget))
            return true;
        std::unordered_set<uint32_t> expanded;
        while (!pending.empty()) {
            const Term application = pending.back();
            pending.pop_back();
            if (!expanded.insert(application->id).second)
                continue;
            const Term body = meaning(application, solution, true);
            facts.push_back(implies(smt::as_condition(application), body));
            std::ranges::copy(applications_in(body), std::back_inserter(pending));
        }
        return is_contradictory(facts);
    }

    /// The clause with a constant for each part that has no unknown in it. True if that would take a guess.
    Term ground(const Instance& instance) {
        smt::Terms& terms = problem_.terms;
        const Term clause = problem_.clauses[instance.clause];
        const smt::Model model = smt::Model::claiming(instance.values).symbols_only();
        bool is_sound = std::ranges::all_of(
            instance.values, [](const auto& each) { return each.first->bounds.contains(each.second); });
        std::unordered_set<uint32_t> open;
        for (const Term part : parts_of({&clause, 1}))
            if (unknown_of_(part) ||
                std::ranges::any_of(part->operands, [&](Term each) { return open.contains(each->id); }))
                open.insert(part->id);
        smt::Rewriter evaluate([&](Term part, smt::Rewriter&) {
            if (open.contains(part->id)) {
                is_sound &= unknown_of_(part) || (part->op != Op::Apply && part->op != Op::First);
                return Term();
            }
            const Term value =
                part->is_boolean() ? terms.truth(model.holds(part)) : terms.number(model.value(part));
            is_sound &= !part->needs_instances ||
                        model.meets(part->is_boolean() ? smt::equivalent(part, value) : equal(part, value));
            return value;
        });
        const Term said = evaluate(clause);
        return is_sound ? said : terms.truth(true);
    }

    static bool is_contradictory_in(smt::Solver& solver, std::span<const Term> facts, unsigned budget) {
        const smt::SolverScope scope(solver);
        for (const Term fact : facts)
            solver.add(fact);
        return solver.check(budget) == Answer::Unsatisfiable;
    }

    bool is_contradictory(std::span<const Term> facts) {
        if (is_contradictory_in(linear_, facts, linear_validation_budget))
            return true;
        smt::Solver exact(smt::Solver::Theory::Exact, smt::Solver::Flags::Booleans);
        return is_contradictory_in(exact, facts, exact_validation_budget);
    }

    const Problem& problem_;
    smt::Solver& linear_;
    UnknownIndex unknown_of_;
    std::vector<std::vector<Term>> witnesses_; ///< By unknown, the symbols that its solution quantifies.
};

} // namespace

bool satisfies(const Problem& problem, const Solution& solution, smt::Solver& solver) {
    return Validator(problem, solver).satisfies(solution);
}

bool refutes(const Problem& problem, std::vector<Instance>& instances, smt::Solver& solver) {
    return Validator(problem, solver).refutes(instances);
}

} // namespace gradus::pcsp
