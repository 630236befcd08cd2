#include "static/pcsp/checker.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

constexpr uint64_t quick_query_limit = 4000;
constexpr uint64_t quick_units_per_term = 40;
constexpr uint64_t slow_query_factor = 10;
/// Examples are sought within this distance of 0, where they say the most.
constexpr int small_radius = 64;
constexpr unsigned longest_pause_exponent = 5;

/// Finds few occurrences whose values in a model are enough to violate a clause there.
class Justification {
public:
    Justification(const Clause& clause, Signs& signs, const smt::Model& model, Example& example)
        : clause_(clause), signs_(signs), model_(model), example_(example) {}

    void add(Term term) {
        if (signs_(term) == 0 || !seen_.insert(term->id).second)
            return;
        if (term->op == Op::Symbol) {
            add_occurrence(*std::ranges::find(clause_.occurrences, term, &Occurrence::flag));
        } else if (term->op == Op::Select) {
            add(term->operands[0]);
            add(term->operands[model_.holds(term->operands[0]) ? 1 : 2]);
        } else if (term->op == Op::All && !model_.holds(term)) {
            add(std::ranges::min(term->operands, {}, [&](Term conjunct) {
                return std::pair(model_.holds(conjunct),
                                 signs_(conjunct) != 0 && !seen_.contains(conjunct->id));
            }));
        } else {
            for (const Term operand : term->operands)
                add(operand);
        }
    }

private:
    void add_occurrence(const Occurrence& occurrence) {
        (model_.holds(occurrence.flag) ? example_.premises : example_.conclusions)
            .push_back({occurrence.unknown, values_in(model_, occurrence.arguments)});
        for (const Term argument : occurrence.arguments)
            add(argument);
    }

    const Clause& clause_;
    Signs& signs_;
    const smt::Model& model_;
    Example& example_;
    std::unordered_set<uint32_t> seen_;
};

bool has_large_value(std::span<const GroundAtom> atoms) {
    return std::ranges::any_of(atoms, [](const GroundAtom& atom) {
        return std::ranges::any_of(atom.point,
                                   [](const Integer& value) { return abs(value) > small_radius; });
    });
}

} // namespace

Checker::Checker(const System& system, Budget& budget)
    : system(system), budget(budget), assumed_(system.unknowns.size()) {
    for (const Clause& clause : system.clauses) {
        states_.push_back({.signs = Signs(clause.occurrences)});
        for (const Occurrence& each : clause.occurrences)
            states_.back().instantiations.push_back(
                smt::replacing(system.unknowns[each.unknown].parameters, each.arguments));
    }
}

void Checker::assume(Facts facts) {
    assumed_ = std::move(facts);
    enter(std::nullopt);
    for (ClauseState& state : states_)
        state.refuted_conditions.clear();
}

Term Checker::at(size_t clause, size_t occurrence, Term formula) {
    smt::Rewriter& instantiate = states_[clause].instantiations[occurrence];
    const size_t before = instantiate.size();
    const Term instance = instantiate(formula);
    budget.spend(instantiate.size() - before);
    return instance;
}

Term Checker::strengthened(size_t clause) {
    const std::vector<Occurrence>& occurrences = system.clauses[clause].occurrences;
    std::vector<Term> conjuncts = {system.clauses[clause].violation};
    const std::vector<Term> certain = conjuncts_of(conjuncts[0]);
    for (size_t i = 0; i < occurrences.size(); ++i) {
        if (!occurrences[i].is_premise)
            continue;
        const Term facts = at(clause, i, system.terms.all_of(assumed_[occurrences[i].unknown]));
        const bool is_certain = std::ranges::find(certain, occurrences[i].atom()) != certain.end();
        conjuncts.push_back(is_certain ? facts : implies(occurrences[i].atom(), facts));
    }
    return system.terms.all_of(conjuncts);
}

smt::Solver& Checker::spare_solver() {
    enter(std::nullopt);
    return solver_;
}

void Checker::enter(std::optional<size_t> clause) {
    if (entered_ == clause)
        return;
    if (std::exchange(entered_, std::nullopt))
        solver_.pop(1);
    if (!clause)
        return;
    const Term violation = strengthened(*clause);
    solver_.push();
    entered_ = clause;
    budget.tell(solver_, violation);
}

Checker::Finding Checker::check(size_t clause, const Solution& premises, const Solution& conclusions) {
    const std::vector<Occurrence>& occurrences = system.clauses[clause].occurrences;
    std::vector<Term> conditions;
    for (size_t i = 0; i < occurrences.size(); ++i) {
        const Occurrence& each = occurrences[i];
        if (each.is_premise)
            conditions.push_back(implies(each.atom(), at(clause, i, premises[each.unknown])));
        if (each.is_conclusion)
            conditions.push_back(implies(at(clause, i, conclusions[each.unknown]), each.atom()));
    }
    const Term condition = system.terms.all_of(conditions);
    if (states_[clause].refuted_conditions.contains(condition->id) ||
        (system.clauses[clause].violation && condition).is_false())
        return {Answer::Unsatisfiable};

    enter(clause);
    const smt::SolverScope scope(solver_);
    budget.tell(solver_, condition);
    Finding finding = find(clause, condition);
    if (finding.answer == Answer::Unsatisfiable)
        states_[clause].refuted_conditions.insert(condition->id);
    return finding;
}

// Z3's older simplex is the faster by far, but can branch for ever on integers that have no bounds. So it
// gets only a short try, and then one within bounds.
Checker::Finding Checker::find(size_t clause, Term condition) {
    const Term question = system.clauses[clause].violation && condition;
    const uint64_t limit = quick_query_limit + quick_units_per_term * solver_.terms_in_scope().size();
    const Answer answer = budget.ask(solver_, limit);
    if (answer == Answer::Unsatisfiable)
        return {answer};
    if (answer == Answer::Unknown) {
        std::optional<Example> small = find_small(clause, question, limit);
        return small ? Finding{Answer::Satisfiable, std::move(*small)}
                     : find_exactly(clause, question, slow_query_factor * limit);
    }
    const smt::Model model = budget.model_of(solver_);
    Example example = example_in(clause, model, question);
    if (!example.is_certain && tries_products_ && model.is_wrong_about_arithmetic(solver_.terms_in_scope())) {
        if (Finding exact = find_exactly(clause, question, limit); exact.answer != Answer::Unknown)
            return exact;
        tries_products_ = false;
    }
    if (has_large_value(example.premises) || has_large_value(example.conclusions))
        shrink(clause, question, limit, example);
    return {answer, std::move(example)};
}

void Checker::shrink(size_t clause, Term question, uint64_t limit, Example& example) {
    ClauseState& state = states_[clause];
    if (state.small_pause > 0) {
        --state.small_pause;
        return;
    }
    std::optional<Example> small = find_small(clause, question, limit);
    state.small_failures = small ? 0 : std::min(state.small_failures + 1, longest_pause_exponent);
    state.small_pause = (1U << state.small_failures) / 2;
    if (small && (small->is_certain || !example.is_certain))
        example = std::move(*small);
}

std::optional<Example> Checker::find_small(size_t clause, Term question, uint64_t limit) {
    for (const Occurrence& occurrence : system.clauses[clause].occurrences)
        for (const Term argument : occurrence.arguments)
            if (!argument.constant())
                budget.tell(solver_, within(argument, {-small_radius, small_radius}));
    if (budget.ask(solver_, limit) != Answer::Satisfiable)
        return std::nullopt;
    return example_in(clause, budget.model_of(solver_), question);
}

Checker::Finding Checker::find_exactly(size_t clause, Term question, uint64_t limit) {
    if (!exact_)
        exact_ = std::make_unique<smt::Solver>(smt::Solver::Theory::Exact, smt::Solver::Flags::Booleans);
    const smt::SolverScope scope(*exact_);
    budget.tell(*exact_, strengthened(clause) && question);
    const Answer answer = budget.ask(*exact_, limit);
    if (answer != Answer::Satisfiable)
        return {answer};
    return {answer, example_in(clause, budget.model_of(*exact_), question)};
}

Example Checker::example_in(size_t index, const smt::Model& claimed, Term question) {
    const Clause& clause = system.clauses[index];
    Example example{&clause, values_in(claimed, clause.variables)};
    const smt::Model actual = claimed.symbols_only();
    example.is_certain = actual.meets(question);
    Justification(clause, states_[index].signs, example.is_certain ? actual : claimed, example)
        .add(clause.violation);
    budget.spend((actual.evaluations() + claimed.evaluations()) / 4);
    return example;
}

std::optional<Checker::Finding> Checker::first_failure(const Facts& candidate) {
    const Solution formulas = conjoined(system.terms, candidate);
    for (size_t clause = 0; clause < system.clauses.size(); ++clause)
        if (Finding found = check(clause, formulas); found.answer != Answer::Unsatisfiable)
            return found;
    return std::nullopt;
}

Facts Checker::assumed_and(const Solution& candidate) const {
    Facts facts = assumed_;
    for (size_t i = 0; i < candidate.size(); ++i)
        std::ranges::copy(conjuncts_of(candidate[i]), std::back_inserter(facts[i]));
    return facts;
}

std::vector<Term> Checker::irredundant(Term context, std::vector<Term> facts) {
    if (facts.empty() || (context.is_true() && facts.size() == 1))
        return facts;
    const smt::SolverScope outer(spare_solver());
    budget.tell(solver_, context);
    const auto follows = [&](Term fact) {
        const smt::SolverScope scope(solver_);
        budget.tell(solver_, !fact);
        return budget.ask(solver_, quick_query_limit) == Answer::Unsatisfiable;
    };
    sort_simplest_first(facts);
    std::vector<Term> kept;
    {
        const smt::SolverScope scope(solver_);
        for (const Term fact : facts) {
            if (!follows(fact)) {
                kept.push_back(fact);
                budget.tell(solver_, fact);
            }
        }
    }
    // The last has been tried against all the others.
    for (size_t i = kept.empty() ? 0 : kept.size() - 1; i-- > 0;) {
        std::vector<Term> others = kept;
        others.erase(others.begin() + static_cast<long>(i));
        if (follows(implies(system.terms.all_of(others), kept[i])))
            kept = std::move(others);
    }
    return kept;
}

} // namespace gradus::pcsp
