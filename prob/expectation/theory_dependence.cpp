// Where a model of a background can be believed.
#include "prob/expectation/theory.h"

#include <algorithm>
#include <set>
#include <span>

namespace gradus::heyvl {
namespace {

/// A list under a quantifier that gets no law, so that a model may tell it from an equal one.
bool has_varying_list(Term application) {
    for (size_t i = 0; i < application->operands.size(); ++i)
        if (is_list(application->symbol->parameters[i]) && !application->operands[i]->loose.empty())
            return true;
    return false;
}

} // namespace

/// Follows a term's evaluation, to the applications that it cannot do without.
class Theory::Dependence {
public:
    Dependence(Theory& theory, const Background& background, bool needs_specified)
        : theory_(theory), background_(background), needs_specified_(needs_specified) {}

    /// Under a quantifier the solver has whole definitions, which must then be settled for all arguments.
    Term condition_for(Term term) {
        Term condition = is_settled(term);
        while (!pending_definitions_.empty()) {
            const Term general = pending_definitions_.back();
            pending_definitions_.pop_back();
            condition = condition && forall(general->loose, is_settled(theory_.instance(general)));
        }
        return condition;
    }

private:
    Term is_settled(Term term) {
        // A definition that leads back to itself settles nothing.
        const auto [entry, is_new] = settled_.try_emplace(term, theory_.terms_.truth(false));
        if (!is_new)
            return entry->second;
        const Term condition = anew(term);
        return settled_[term] = condition;
    }

    Term anew(Term term) {
        Terms& terms = theory_.terms_;
        if (term->op == logic::Op::Forall)
            return for_every_value(term);
        std::vector<Term> parts;
        for (const Term operand : term->operands)
            parts.push_back(is_settled(operand));
        if (term->op == logic::Op::Ite)
            return parts[0] && ite(term->operands[0], parts[1], parts[2]);
        Term condition = terms.all_of(parts);
        for (size_t i = 0; term->op == logic::Op::And && i < parts.size() && !condition.is_true(); ++i)
            condition = condition || (parts[i] && !term->operands[i]);
        const auto law = theory_.laws_.find(term->symbol);
        if (law == theory_.laws_.end())
            return condition;
        if (needs_specified_ && law->second.is_specified)
            return condition && law->second.is_specified(term);
        if (law->second.dependence)
            return condition && is_settled(law->second.dependence(term));
        if (law->second.observe && has_varying_list(term))
            return terms.truth(false);
        if (!law->second.definition)
            return condition;
        if (!term->loose.empty()) {
            if (whole_definitions_.insert(term->symbol).second)
                pending_definitions_.push_back(theory_.general_application(term->symbol));
            return condition;
        }
        return condition && (background_.unfolded.contains(term) ? is_settled(theory_.instance(term))
                                                                 : terms.truth(false));
    }

    Term for_every_value(Term quantified) {
        std::vector<Term> variables;
        std::ranges::copy_if(std::span(quantified->operands).subspan(1), std::back_inserter(variables),
                             [](Term part) { return part->op == logic::Op::Bound; });
        // A model holds only some of the lists that there are.
        if (std::ranges::any_of(variables, [](Term each) { return is_list(each->symbol->result); }))
            return theory_.terms_.truth(false);
        return forall(std::move(variables), is_settled(quantified->operands[0]));
    }

    Theory& theory_;
    const Background& background_;
    bool needs_specified_;
    logic::TermMap<Term> settled_;
    std::set<const logic::Symbol*> whole_definitions_;
    std::vector<Term> pending_definitions_;
};

Term Theory::is_unfolded(Term term, const Background& background) {
    Dependence dependence(*this, background, false);
    Term condition = dependence.condition_for(term);
    // Unfolding may add assumptions, though only lemmas.
    for (const auto [fact, standing] : std::vector(assumptions_))
        if (standing == Standing::Axiom)
            condition = condition && dependence.condition_for(fact);
    return condition;
}

Term Theory::is_specified(Term term, const Background& background) {
    const Term unfolded = is_unfolded(terms_.truth(true), background);
    return unfolded && Dependence(*this, background, true).condition_for(term);
}

} // namespace gradus::heyvl
