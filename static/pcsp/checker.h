// Tries candidates on clauses, and finds the points where they fail.
#pragma once

#include "static/pcsp/clause.h"
#include "static/smt/rewriter.h"

#include <set>

namespace gradus::pcsp {

/// A clause at one point, where it says that if all the premises hold, so does one of the conclusions.
struct Example {
    const Clause* clause = nullptr;
    Point values; ///< Of the clause's variables.
    std::vector<GroundAtom> premises, conclusions;
    /// Otherwise it rests on what the solver guessed of a product, say. It may guide, but it refutes nothing.
    bool is_certain = true;
};

/// What an engine has found, before it is validated.
struct Outcome {
    Answer answer = Answer::Unknown;
    Facts solution; ///< As conjuncts.
    std::vector<Example> refutation;
};

class Checker {
public:
    struct Finding {
        Answer answer = Answer::Unknown; ///< Of the violation, so Unsatisfiable if the clause holds.
        Example example;
    };

    Checker(const System& system, Budget& budget);

    /// From now on these are taken to hold of each premise. They must be inductive.
    void assume(Facts facts);
    [[nodiscard]] const Facts& assumed() const { return assumed_; }
    /// The violation, with what is assumed.
    Term strengthened(size_t clause);

    /// A formula over the parameters, said of the arguments.
    Term at(size_t clause, size_t occurrence, Term formula);

    Finding check(size_t clause, const Solution& candidate) { return check(clause, candidate, candidate); }
    /// With one candidate for the premises, and another for the conclusions.
    Finding check(size_t clause, const Solution& premises, const Solution& conclusions);
    /// Of a clause that the candidate is not shown to satisfy, if there is one.
    std::optional<Finding> first_failure(const Facts& candidate);
    /// Whether the goals follow from what is assumed.
    bool are_goals_met() { return !first_failure(Facts(system.unknowns.size())); }
    /// What is assumed, and the conjuncts of the candidate.
    [[nodiscard]] Facts assumed_and(const Solution& candidate) const;

    /// Those of the facts that do not follow from the context and the others, simplest first.
    std::vector<Term> irredundant(Term context, std::vector<Term> facts);

    /// Its solver with nothing in it, for use within a scope until it is next asked anything. A new one would
    /// take as long to make as a small problem takes to solve.
    smt::Solver& spare_solver();

    const System& system;
    Budget& budget;

private:
    struct ClauseState {
        std::vector<smt::Rewriter> instantiations; ///< By occurrence.
        Signs signs;
        std::set<uint32_t> refuted_conditions;
        /// After each failure to find a small example, it waits longer before it tries again.
        unsigned small_failures = 0, small_pause = 0;
    };

    void enter(std::optional<size_t> clause);
    Finding find(size_t clause, Term condition);
    void shrink(size_t clause, Term question, uint64_t limit, Example& example);
    std::optional<Example> find_small(size_t clause, Term question, uint64_t limit);
    Finding find_exactly(size_t clause, Term question, uint64_t limit);
    Example example_in(size_t clause, const smt::Model& claimed, Term question);

    Facts assumed_;
    std::vector<ClauseState> states_;
    smt::Solver solver_{smt::Solver::Theory::Linear, smt::Solver::Flags::Booleans};
    std::optional<size_t> entered_; ///< The clause whose violation the solver has, in a scope of its own.
    std::unique_ptr<smt::Solver> exact_;
    bool tries_products_ = true; ///< Until the exact solver has given up on one.
};

} // namespace gradus::pcsp
