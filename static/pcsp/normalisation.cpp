#include "static/pcsp/normalisation.h"

#include "static/smt/rewriter.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

/// A clause is split into about this many at most.
constexpr size_t piece_limit = 4096;

/// Violations whose disjunction is the given one: `body && (!a || !b)` gives `body && !a` and `body && !b`.
std::vector<Term> split_conclusions(Term whole, Signs& signs, Budget& budget) {
    smt::Terms& terms = *whole->terms;
    const auto concludes = [&](Term part) { return (signs(part) & Signs::falling) != 0; };
    std::vector<Term> pieces;
    for (std::vector<Term> pending = {whole}; !pending.empty();) {
        const Term violation = pending.back();
        pending.pop_back();
        std::vector<Term> conjuncts = conjuncts_of(violation);
        budget.spend(conjuncts.size());
        const bool is_alone = conjuncts.size() == 1;
        const auto chosen = is_alone ? conjuncts.begin() : std::ranges::find_if(conjuncts, concludes);
        if (chosen == conjuncts.end() || std::any_of(chosen + 1, conjuncts.end(), concludes) ||
            (*chosen)->op != Op::Not || (*chosen)->operands[0]->op != Op::All ||
            pieces.size() + pending.size() > piece_limit) {
            pieces.push_back(violation);
            continue;
        }
        const std::vector<Term> demands = conjuncts_of(!*chosen);
        conjuncts.erase(chosen);
        const Term body = terms.all_of(conjuncts);
        std::vector<Term> goals;
        for (const Term demand : demands) {
            if (concludes(!demand) || (is_alone && signs(demand) != 0))
                pending.push_back(body && !demand);
            else
                goals.push_back(demand);
        }
        pieces.push_back(body && !terms.all_of(goals));
    }
    return pieces;
}

/// The clause denied, with a flag for each application of an unknown.
Draft flagged(const Problem& problem, size_t index, const UnknownIndex& unknown_of) {
    Draft draft;
    smt::Rewriter rewrite([&](Term part, smt::Rewriter& inner) {
        const std::optional<size_t> unknown = unknown_of(part);
        if (!unknown)
            return Term();
        Occurrence occurrence{.unknown = *unknown};
        for (size_t i = 1; i < part->operands.size(); ++i)
            occurrence.arguments.push_back(inner(part->operands[i]));
        occurrence.flag = problem.terms.symbol({0, 1});
        // As a choice, any comparison of it becomes the one atom.
        const Term choice = indicator(occurrence.atom());
        draft.occurrences.push_back(std::move(occurrence));
        return choice;
    });
    draft.violation = !rewrite(problem.clauses[index]);
    Origin::Part& part = draft.parts.emplace_back();
    part.origin = std::make_shared<const Origin>(Origin{.given_clause = index});
    for (const Term variable : variables_of({&problem.clauses[index], 1}))
        if (!unknown_of(variable))
            part.values.emplace_back(variable, rewrite(variable));
    return draft;
}

} // namespace

System normalise(const Problem& problem, Budget& budget) {
    const UnknownIndex unknown_of(problem.unknowns);
    System system{problem.terms, problem.unknowns, {}};
    for (size_t i = 0; i < problem.clauses.size(); ++i) {
        const Draft whole = flagged(problem, i, unknown_of);
        Signs signs(whole.occurrences);
        for (const Term piece : split_conclusions(whole.violation, signs, budget))
            if (std::optional<Clause> clause = finish({piece, whole.occurrences, whole.parts}, budget))
                system.clauses.push_back(std::move(*clause));
    }
    return system;
}

} // namespace gradus::pcsp
