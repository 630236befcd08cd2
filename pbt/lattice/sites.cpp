#include "pbt/lattice/sites.h"

#include "frontend/annotation/clause.h"
#include "ir/digraph.h"

#include <algorithm>

namespace gradus::lattice {
namespace {

using Clauses = std::vector<const ir::Clause*>;

std::pair<unsigned, unsigned> position(const ir::WrittenFormula* formula) {
    return {formula->keyword.line, formula->keyword.column};
}

Clauses clauses_in_body(const ir::Function& function) {
    Clauses clauses;
    if (!function.body)
        return clauses;
    for (const ir::Block& block : function.body->blocks)
        for (const ir::Instruction& instruction : block.instructions)
            if (const ir::Clause* clause = frontend::annotation::clause_stated_by(instruction))
                clauses.push_back(clause);
    return clauses;
}

bool assignment_leans_on_precondition(const ir::Block& block) {
    return std::ranges::any_of(block.instructions, [](const ir::Instruction& instruction) {
        const auto* assign = std::get_if<ir::GhostAssign>(&instruction.node);
        return assign != nullptr && assign->leans_on_precondition;
    });
}

bool needs_precondition_as_it_is(const ir::Function& function) {
    return function.contract.postcondition.leans_on_precondition ||
           (function.body && std::ranges::any_of(function.body->blocks, assignment_leans_on_precondition)) ||
           std::ranges::any_of(clauses_in_body(function), &ir::Clause::leans_on_precondition);
}

bool has_preserves(const ir::Contract& contract) {
    std::set<std::pair<unsigned, unsigned>> required;
    for (const ir::WrittenFormula& formula : contract.precondition.written)
        required.insert(position(&formula));
    return std::ranges::any_of(contract.postcondition.written, [&](const ir::WrittenFormula& formula) {
        return required.contains(position(&formula));
    });
}

std::set<const ir::Clause*> clauses_outside_guarantee(const ir::Module& module) {
    Clauses needed;
    for (const ir::SpecFunction& function : module.spec_functions)
        needed.push_back(&function.precondition);
    for (const ir::Function& function : module.functions)
        if (needs_precondition_as_it_is(function))
            needed.push_back(&function.contract.precondition);

    ir::Digraph<const ir::Clause*> uses;
    const auto add_uses = [&](const ir::Clause* clause) {
        for (const ir::Predicate* predicate : frontend::annotation::predicates_named(clause->formula))
            uses.add_edge(clause, &predicate->body);
    };
    std::ranges::for_each(needed, add_uses);
    for (const ir::Predicate& predicate : module.predicates)
        add_uses(&predicate.body);
    return uses.reached_from(needed);
}

class SiteFinder {
public:
    explicit SiteFinder(const ir::Module& module)
        : module_(module), fixed_(clauses_outside_guarantee(module)) {}

    std::vector<Site> run() {
        for (const ir::Predicate& predicate : module_.predicates)
            add(predicate.name, {&predicate.body});
        for (const ir::Function& function : module_.functions) {
            add_contract(function.source_name, function.contract);
            for (const ir::Clause* clause : clauses_in_body(function))
                add(function.source_name, {clause});
        }
        std::ranges::sort(sites_, {}, [](const Site& site) { return position(site.formulas.front()); });
        return std::move(sites_);
    }

private:
    void add_contract(const std::string& owner, const ir::Contract& contract) {
        const auto is_elsewhere = [&](const auto& clause) { return clause.first.file != module_.file; };
        if (std::ranges::any_of(contract.restatements, is_elsewhere))
            return;
        if (has_preserves(contract)) {
            add(owner, {&contract.precondition, &contract.postcondition}, &contract);
            return;
        }
        add(owner, {&contract.precondition}, &contract);
        add(owner, {&contract.postcondition}, &contract);
    }

    void add(const std::string& owner, const Clauses& clauses, const ir::Contract* contract = nullptr) {
        Site site{.owner = owner,
                  .has_unknown = std::ranges::all_of(clauses, &ir::Clause::has_unknown),
                  .contract = contract};
        for (const ir::Clause* clause : clauses) {
            if (fixed_.contains(clause))
                return;
            for (const ir::WrittenFormula& formula : clause->written) {
                if (formula.keyword.file != module_.file)
                    return;
                site.formulas.push_back(&formula);
            }
        }
        std::ranges::sort(site.formulas, {}, position);
        const auto repeats = std::ranges::unique(site.formulas, {}, position);
        site.formulas.erase(repeats.begin(), repeats.end());
        if (!site.formulas.empty())
            sites_.push_back(std::move(site));
    }

    const ir::Module& module_;
    std::set<const ir::Clause*> fixed_;
    std::vector<Site> sites_;
};

} // namespace

std::vector<Site> weakenable_sites(const ir::Module& module) {
    return SiteFinder(module).run();
}

} // namespace gradus::lattice
