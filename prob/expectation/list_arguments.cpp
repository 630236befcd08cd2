#include "prob/expectation/list_arguments.h"

#include <algorithm>

namespace gradus::heyvl {
namespace {

/// These get the law at once, since with quantifiers the solver may never come up with a model.
constexpr size_t few_lists = 12;

/// Nothing stands for what the model does not tell.
struct ListInModel {
    Term list;
    std::optional<Term> length, result;
};

/// Whether they may be equal, and yet give different results.
bool may_be_told_apart(const ListInModel& a, const ListInModel& b) {
    return (!a.length || !b.length || a.length == b.length) && (!a.result || a.result != b.result);
}

/// Nothing unless the model gives them all one number or truth value.
std::optional<Term> common_result(const std::set<Term>& applications, logic::Solver& solver) {
    std::optional<Term> common;
    for (const Term application : applications) {
        const std::optional<Term> result =
            application->loose.empty() ? solver.value(application) : std::nullopt;
        if (!result || result != common.value_or(*result))
            return std::nullopt;
        common = result;
    }
    return common;
}

} // namespace

bool ListArguments::assume_law(const Type& type, Term older, Term newer) {
    const bool is_new = assumed_.insert(std::minmax(older, newer)).second;
    if (is_new)
        theory_.assume(lists_.extensionality(type, newer, older), Theory::Standing::Law);
    return is_new;
}

void ListArguments::observe(const Function& function, Term application) {
    for (size_t i = 0; i < function.parameters.size(); ++i) {
        const Type& type = function.parameters[i]->type;
        const Term list = application->operands[i];
        if (!type.is_list() || !list->loose.empty())
            continue;
        auto& applications =
            parameters_.try_emplace({application->symbol->id, i}, Parameter{type}).first->second.applications;
        if (applications.size() < few_lists && !applications.contains(list))
            for (const auto& [other, uses] : applications)
                assume_law(type, other, list);
        applications[list].insert(application);
    }
}

bool ListArguments::correct(logic::Solver& solver, size_t most_partners) {
    const size_t assumed_before = assumed_.size();
    for (const auto& [key, parameter] : parameters_) {
        std::vector<ListInModel> earlier;
        for (const auto& [list, applications] : parameter.applications) {
            const ListInModel newer{list, solver.value(lists_.length(parameter.type, list)),
                                    common_result(applications, solver)};
            size_t partners = 0;
            for (auto older = earlier.rbegin(); older != earlier.rend() && partners < most_partners; ++older)
                if (may_be_told_apart(*older, newer) && assume_law(parameter.type, older->list, list))
                    ++partners;
            earlier.push_back(newer);
        }
    }
    return assumed_.size() > assumed_before;
}

} // namespace gradus::heyvl
