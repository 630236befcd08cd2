#include "static/pcsp/clause.h"

#include "static/pcsp/elimination.h"
#include "static/smt/flag.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

/// A clause is split into about this many at most.
constexpr size_t piece_limit = 4096;

unsigned opposite(unsigned signs) {
    return signs == Signs::rising || signs == Signs::falling ? Signs::both - signs : signs;
}

bool compares_flag(Term term) {
    return term->op == Op::AtMost && smt::is_flag(term->operands[0]);
}

std::vector<Term> variables_of(std::span<const Term> roots) {
    std::vector<Term> variables = parts_of(roots);
    std::erase_if(variables, [](Term part) {
        return !part->is_unknown() || part->traits.is_defined || !part->is_ground();
    });
    return variables;
}

/// Sets `is_premise` and `is_conclusion`, and drops the occurrences that are neither.
void mark_occurrences(Term violation, std::vector<Occurrence>& occurrences) {
    std::unordered_map<uint32_t, const Occurrence*> by_flag;
    for (const Occurrence& occurrence : occurrences)
        by_flag.emplace(occurrence.flag->id, &occurrence);
    std::unordered_map<uint32_t, unsigned> signs;
    for (std::vector<std::pair<Term, unsigned>> pending = {{violation, Signs::rising}}; !pending.empty();) {
        const auto [term, sign] = pending.back();
        pending.pop_back();
        unsigned& known = signs[term->id];
        if ((known & sign) == sign)
            continue;
        known |= sign;
        const bool is_denial = term->op == Op::Not || compares_flag(term);
        for (const Term operand : term->operands)
            pending.emplace_back(operand, term->op == Op::All ? sign
                                          : is_denial         ? opposite(sign)
                                                              : Signs::both);
        if (const auto found = by_flag.find(term->id); found != by_flag.end())
            for (const Term argument : found->second->arguments)
                pending.emplace_back(argument, Signs::both);
    }
    for (Occurrence& occurrence : occurrences) {
        occurrence.is_premise = (signs[occurrence.flag->id] & Signs::rising) != 0;
        occurrence.is_conclusion = (signs[occurrence.flag->id] & Signs::falling) != 0;
    }
    std::erase_if(occurrences,
                  [](const Occurrence& each) { return !each.is_premise && !each.is_conclusion; });
}

bool has_horn_form(const Clause& clause) {
    const Occurrence* head = clause.head();
    if (head == nullptr)
        return true;
    const std::vector<Term> conjuncts = conjuncts_of(clause.violation);
    return std::ranges::count(clause.occurrences, true, &Occurrence::is_conclusion) == 1 &&
           !head->is_premise && std::ranges::find(conjuncts, !head->atom()) != conjuncts.end();
}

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
Draft flagged(const Problem& problem, size_t index, const std::unordered_map<uint32_t, size_t>& by_function) {
    Draft draft;
    smt::Rewriter rewrite([&](Term part, smt::Rewriter& inner) {
        const auto unknown = by_function.find((part->op == Op::Apply ? part->operands[0] : part)->id);
        if (unknown == by_function.end())
            return Term();
        Occurrence occurrence{.unknown = unknown->second};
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
        if (!by_function.contains((variable->op == Op::Apply ? variable->operands[0] : variable)->id))
            part.values.emplace_back(variable, rewrite(variable));
    return draft;
}

/// Gives one flag to the occurrences that have become the same.
void merge_twins(Draft& draft, Elimination& eliminate) {
    for (auto later = draft.occurrences.begin(); later != draft.occurrences.end(); ++later) {
        later->arguments = eliminate(later->arguments);
        const auto twin = std::find_if(draft.occurrences.begin(), later, [&](const Occurrence& earlier) {
            return earlier.unknown == later->unknown && earlier.arguments == later->arguments;
        });
        if (twin != later)
            eliminate.set(later->flag, twin->flag);
    }
    draft.violation = eliminate(draft.violation);
}

} // namespace

Term Occurrence::atom() const {
    return smt::as_condition(flag);
}

const Occurrence* Clause::head() const {
    const auto found = std::ranges::find(occurrences, true, &Occurrence::is_conclusion);
    return found != occurrences.end() ? &*found : nullptr;
}

size_t Clause::premise_count() const {
    return static_cast<size_t>(std::ranges::count(occurrences, true, &Occurrence::is_premise));
}

Origin::Part Clause::as_part() const {
    Origin::Part part{.origin = origin};
    for (const Term variable : variables)
        part.values.emplace_back(variable, variable);
    return part;
}

bool System::is_horn() const {
    return std::ranges::all_of(clauses, &Clause::is_horn);
}

System normalise(const Problem& problem, Budget& budget) {
    std::unordered_map<uint32_t, size_t> by_function;
    for (size_t i = 0; i < problem.unknowns.size(); ++i)
        by_function.emplace(problem.unknowns[i].function->id, i);
    System system{problem.terms, problem.unknowns, {}};
    for (size_t i = 0; i < problem.clauses.size(); ++i) {
        const Draft whole = flagged(problem, i, by_function);
        Signs signs(whole.occurrences);
        for (const Term piece : split_conclusions(whole.violation, signs, budget))
            if (std::optional<Clause> clause = finish({piece, whole.occurrences, whole.parts}, budget))
                system.clauses.push_back(std::move(*clause));
    }
    return system;
}

std::optional<Clause> finish(Draft draft, Budget& budget) {
    mark_occurrences(draft.violation, draft.occurrences);
    std::vector<Term> flags(draft.occurrences.size());
    std::ranges::transform(draft.occurrences, flags.begin(), &Occurrence::flag);
    Elimination eliminate(flags);
    draft.violation = eliminate.reduce(draft.violation);
    merge_twins(draft, eliminate);
    for (Origin::Part& part : draft.parts)
        for (auto& [variable, value] : part.values)
            value = eliminate(value);
    budget.spend(eliminate.work());
    if (draft.violation.is_false())
        return std::nullopt;

    mark_occurrences(draft.violation, draft.occurrences);
    std::vector<Term> roots = {draft.violation};
    for (const Occurrence& occurrence : draft.occurrences)
        roots.insert(roots.end(), occurrence.arguments.begin(), occurrence.arguments.end());
    Clause clause{draft.violation, std::move(draft.occurrences), variables_of(roots),
                  std::make_shared<const Origin>(Origin{.parts = std::move(draft.parts)})};
    clause.is_horn = has_horn_form(clause);
    return clause;
}

Draft derivation_by(const Clause& clause, std::span<const Term> arguments, Budget& budget) {
    smt::Terms& terms = *clause.violation->terms;
    const Occurrence* head = clause.head();
    smt::Rewriter rename;
    if (head != nullptr) {
        rename.replace(head->flag, terms.number(0));
        for (size_t i = 0; i < arguments.size(); ++i)
            if (const Term own = head->arguments[i];
                own->op == Op::Symbol && arguments[i]->bounds.within(own->bounds))
                rename.replace(own, arguments[i]);
    }
    for (const Term variable : clause.variables)
        if (variable->op == Op::Symbol)
            rename.replace(variable, terms.function(variable->bounds, variable->traits));

    Draft draft{rename(clause.violation), {}, {clause.as_part()}};
    if (head != nullptr)
        draft.violation = draft.violation && all_equal(terms, rename(head->arguments), arguments);
    for (const Occurrence& premise : clause.occurrences)
        if (&premise != head)
            draft.occurrences.push_back(
                {premise.unknown, rename(premise.arguments), rename(premise.flag), true});
    for (auto& [variable, value] : draft.parts[0].values)
        value = rename(value);
    budget.spend(rename.size());
    return draft;
}

Signs::Signs(std::span<const Occurrence> occurrences) {
    for (const Occurrence& occurrence : occurrences)
        known_.emplace(occurrence.flag->id, rising);
}

unsigned Signs::operator()(Term term) {
    if (const auto known = known_.find(term->id); known != known_.end())
        return known->second;
    unsigned signs = 0;
    for (const Term operand : term->operands)
        signs |= (*this)(operand);
    if (term->op == Op::Not || compares_flag(term))
        signs = opposite(signs);
    else if (term->op != Op::All && signs != 0)
        signs = both;
    return known_.emplace(term->id, signs).first->second;
}

} // namespace gradus::pcsp
