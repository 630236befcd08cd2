#include "prob/expectation/decide.h"

#include "prob/expectation/cases.h"
#include "prob/expectation/instances.h"

#include <algorithm>
#include <array>

namespace gradus::heyvl {
namespace {

using Method = logic::Solver::Method;
using smt::Answer;

/// In Z3's resource units, for each query of a round.
constexpr std::array round_budgets = {150'000U, 1'500'000U, 15'000'000U};
constexpr size_t round_of_cases = 1;
constexpr unsigned contradiction_budget = 30'000;
/// On large linear problems, it does much work that it does not count.
constexpr size_t most_terms_for_newer_arithmetic = 400;
constexpr unsigned first_depth = 2, last_depth = 64;
constexpr size_t most_partners_of_list = 1 << 12;

bool has_quantifier(Term term) {
    return term->has_quantifier;
}

struct Features {
    bool has_quantifiers = false, has_products = false, has_functions = false;
    size_t size = 0;

    explicit Features(const std::vector<Term>& facts) {
        logic::TermSet seen;
        for (const Term fact : facts)
            for_each_new_part(fact, seen, [&](Term part) {
                ++size;
                has_quantifiers |= part->op == logic::Op::Forall;
                has_functions |=
                    part->op == logic::Op::Apply && !part->operands.empty() && !part->loose.empty();
                has_products |= part->op == logic::Op::Product || part->op == logic::Op::Inverse ||
                                ((part->op == logic::Op::Modulo || part->op == logic::Op::Quotient) &&
                                 !part->operands[1].is_constant());
            });
    }

    /// Each with its share of the budget. Quantifiers, products and the newer arithmetic spend long on a
    /// unit.
    [[nodiscard]] std::vector<std::pair<Method, unsigned>> attempts(unsigned budget) const {
        std::vector<std::pair<Method, unsigned>> all;
        if (has_products)
            all = {{Method::Reals, budget / 3}, {Method::General, budget / 6}, {Method::Simplex, budget / 3}};
        else
            all = {{Method::Simplex, has_quantifiers ? budget / 3 : budget}};
        if (!has_products && size <= most_terms_for_newer_arithmetic)
            all.emplace_back(Method::General, budget / 6);
        if (has_quantifiers && !has_functions && !has_products)
            all.emplace_back(Method::Elimination, budget / 6);
        return all;
    }
};

class Search {
public:
    Search(Term formula, Theory& theory, logic::Solver& solver)
        : violation_(!formula), theory_(theory), solver_(solver) {}

    Decision run(size_t rounds) {
        while (round_ < rounds) {
            const Theory::Background background =
                theory_.background(violation_, depth_, Theory::Purpose::Proof);
            const Answer answer = prove(background);
            if (answer == Answer::Unsatisfiable)
                return Decision::Valid;
            if (answer == Answer::Satisfiable && is_true(theory_.is_specified(violation_, background)))
                return Decision::Invalid;
            if (const std::optional<Decision> refuted = refute(background, answer))
                return *refuted;
            // A model that needs a deeper unfolding is no sign that more effort would help.
            if (answer != Answer::Satisfiable || depth_ == last_depth)
                ++round_;
            depth_ = std::min(2 * depth_, last_depth);
        }
        return Decision::Undecided;
    }

private:
    bool is_true(Term condition) {
        const std::optional<Term> value = solver_.value(condition);
        return value && value->is_true();
    }

    Answer check(std::vector<Term> facts, Term goal, unsigned budget) {
        facts.push_back(goal);
        for (const auto& [method, share] : Features(facts).attempts(budget)) {
            const Answer answer = solver_.check(facts, method, share);
            if (answer != Answer::Unknown)
                return answer;
        }
        return Answer::Unknown;
    }

    Answer check(const std::vector<Term>& facts, Term goal) {
        const bool is_ground = !goal->has_quantifier && std::ranges::none_of(facts, has_quantifier);
        if (round_ == round_of_cases && is_ground) {
            const Answer answer =
                decide_by_cases(goal, [&](Term part) { return check(facts, part, round_budgets[0]); });
            if (answer != Answer::Unknown)
                return answer;
        }
        return check(facts, goal, round_budgets.at(round_));
    }

    /// Most proofs need only a few instances of the quantified facts, and products go much better without the
    /// rest.
    Answer prove(const Theory::Background& background) {
        std::vector<Term> ground = background.facts;
        if (std::erase_if(ground, has_quantifier) > 0 && !violation_->has_quantifier) {
            std::ranges::copy(ground_instances(background.facts, violation_), std::back_inserter(ground));
            if (check(ground, violation_) == Answer::Unsatisfiable)
                return Answer::Unsatisfiable;
        }
        return check(background.facts, violation_);
    }

    /// Looks for a counterexample that can be believed.
    std::optional<Decision> refute(const Theory::Background& of_proof, Answer of_violation) {
        const Theory::Background background =
            of_violation == Answer::Satisfiable
                ? of_proof
                : theory_.background(violation_, depth_, Theory::Purpose::Refutation);
        const Term specified = theory_.is_specified(violation_, background);
        if (specified.is_true() && background.facts == of_proof.facts)
            return std::nullopt;
        if (check(background.facts, violation_ && specified) == Answer::Satisfiable)
            return Decision::Invalid;
        const Term unfolded = theory_.is_unfolded(violation_, background);
        if (unfolded != specified && check(background.facts, violation_ && unfolded) == Answer::Satisfiable)
            return Decision::Unspecified;
        return std::nullopt;
    }

    Term violation_;
    Theory& theory_;
    logic::Solver& solver_;
    size_t round_ = 0;
    unsigned depth_ = first_depth;
};

} // namespace

Decision decide(Term formula, Theory& theory, ListArguments& lists, logic::Solver& solver,
                bool is_quick) try {
    if (formula.is_true())
        return Decision::Valid;
    for (size_t partners = 1; partners <= most_partners_of_list; partners *= 2) {
        const Decision decision = Search(formula, theory, solver).run(is_quick ? 1 : round_budgets.size());
        if (decision == Decision::Valid || decision == Decision::Undecided ||
            !lists.correct(solver, partners))
            return decision;
    }
    return Decision::Undecided;
} catch (const logic::Exhausted&) {
    return Decision::Undecided;
}

bool is_contradictory(Term formula, Theory& theory, logic::Solver& solver) {
    const std::vector<Term> facts = theory.background(formula, first_depth, Theory::Purpose::Proof).facts;
    return !facts.empty() &&
           solver.check(facts, Method::Simplex, contradiction_budget) == Answer::Unsatisfiable;
}

} // namespace gradus::heyvl
