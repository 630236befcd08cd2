#include "prob/expectation/theory.h"

namespace gradus::heyvl {
namespace {

/// A definition with several recursive calls unfolds exponentially.
constexpr size_t unfoldings_per_level = 100;

} // namespace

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

} // namespace gradus::heyvl
