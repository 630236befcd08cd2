#include "static/pcsp/clause.h"

#include "static/pcsp/elimination.h"
#include "static/smt/flag.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

unsigned opposite(unsigned signs) {
    return signs == Signs::rising || signs == Signs::falling ? Signs::both - signs : signs;
}

bool compares_flag(Term term) {
    return term->op == Op::AtMost && smt::is_flag(term->operands[0]);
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

std::vector<Term> Clause::roots() const {
    std::vector<Term> roots = {violation};
    for (const Occurrence& occurrence : occurrences)
        roots.insert(roots.end(), occurrence.arguments.begin(), occurrence.arguments.end());
    return roots;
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
    Clause clause{.violation = draft.violation,
                  .occurrences = std::move(draft.occurrences),
                  .origin = std::make_shared<const Origin>(Origin{.parts = std::move(draft.parts)})};
    clause.variables = variables_of(clause.roots());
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
