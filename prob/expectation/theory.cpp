#include "prob/expectation/theory.h"

#include <algorithm>
#include <set>
#include <span>

namespace gradus::heyvl {
namespace {

/// A definition with several recursive calls unfolds exponentially.
constexpr size_t unfoldings_per_level = 100;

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

const logic::Symbol* Theory::declare(std::vector<logic::Sort> parameters, logic::Sort result, Law law) {
    const logic::Symbol* symbol = terms_.declare(std::move(parameters), std::move(result));
    laws_.emplace(symbol, std::move(law));
    return symbol;
}

Term Theory::instance(Term application) {
    if (const auto known = instances_.find(application); known != instances_.end())
        return known->second;
    const Law& law = laws_.at(application->symbol);
    const Term term = law.definition ? law.definition(application) : law.fact(application);
    return instances_[application] = term;
}

Term Theory::fact_of(Term application, Purpose purpose) {
    const Law& law = laws_.at(application->symbol);
    const Term fact = law.definition ? equal(application, instance(application))
                      : purpose == Purpose::Refutation && law.stronger_fact ? law.stronger_fact(application)
                                                                            : instance(application);
    return forall(application->loose, fact, {{application}});
}

Term Theory::general_application(const logic::Symbol* symbol) {
    const auto [entry, is_new] = general_applications_.try_emplace(symbol);
    if (is_new) {
        std::vector<Term> variables;
        variables.reserve(symbol->parameters.size());
        for (const logic::Sort& sort : symbol->parameters)
            variables.push_back(terms_.fresh_bound(sort));
        entry->second = terms_.apply(symbol, variables);
    }
    return entry->second;
}

Theory::Background Theory::background(Term goal, unsigned depth, Purpose purpose) {
    Background result;
    logic::TermSet seen, described;
    std::deque<std::pair<Term, unsigned>> pending = {{goal, 0}};
    const auto add = [&](Term fact, unsigned level) {
        if (fact->op == logic::Op::And)
            result.facts.insert(result.facts.end(), fact->operands.begin(), fact->operands.end());
        else if (!fact.is_true())
            result.facts.push_back(fact);
        pending.emplace_back(fact, level);
    };
    const auto describe = [&](Term part, unsigned level) {
        const auto law = laws_.find(part->symbol);
        if (law == laws_.end())
            return;
        if (law->second.observe)
            law->second.observe(part);
        if (!law->second.fact && !law->second.definition)
            return;
        const Term application = part->loose.empty() ? part : general_application(part->symbol);
        const bool unfolds = law->second.definition && part->loose.empty();
        const bool is_too_deep =
            level >= depth || (level > 0 && result.unfolded.size() >= unfoldings_per_level * depth);
        if (!(unfolds && is_too_deep) && described.insert(application).second) {
            add(fact_of(application, purpose), unfolds ? level + 1 : level);
            if (unfolds)
                result.unfolded.insert(application);
        }
    };
    // Values that unfolding computes, and laws of lists, become further assumptions.
    for (size_t assumed = 0; !pending.empty(); pending.pop_front()) {
        const auto [term, level] = pending.front();
        for_each_new_part(term, seen, [&, level = level](Term part) { describe(part, level); });
        for (; assumed < assumptions_.size(); ++assumed)
            if (const auto [fact, standing] = assumptions_[assumed];
                purpose == Purpose::Proof || standing != Standing::Lemma || !fact->has_quantifier)
                add(fact, level);
    }
    return result;
}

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
