#include "static/closed/survey.h"

#include "ir/queries.h"

#include <algorithm>

namespace gradus::verifier::closed {
namespace {

bool takes_pointers(const ir::Function& function) {
    return std::ranges::any_of(function.body->parameters, &ir::Type::is_pointer, &ir::Variable::type);
}

/// Whether its caller may be left with a pointer to memory that nobody owns.
bool may_lose(const ir::Function& function, const Functions& leak_free) {
    return function.contract.frames_postcondition() && !leak_free.contains(&function) &&
           (takes_pointers(function) || function.result->is_pointer());
}

/// Whether it may reach memory that stays with its caller, or that a loop has on loan.
bool confines_itself(const ir::Function& function) {
    return (function.contract.precondition.is_precise && takes_pointers(function)) ||
           has_precise_loop(*function.body);
}

} // namespace

Survey::Survey(const ir::Module& module, const ir::Function& main, const Functions& leak_free) {
    CallGraph callees;
    CallGraph callers;
    // With no pointer to start from, a function reaches only what it allocates.
    CallGraph heirs;
    std::map<std::string_view, std::vector<const ir::Function*>> writers;
    for (const ir::Function& function : module.functions) {
        if (!function.body)
            continue;
        for (const ir::Call* call : instructions_of<ir::Call>(*function.body)) {
            if (call->callee->body) {
                callees.add_edge(&function, call->callee);
                callers.add_edge(call->callee, &function);
                if (takes_pointers(*call->callee))
                    heirs.add_edge(&function, call->callee);
            }
        }
        for (const ir::Assign* assign : instructions_of<ir::Assign>(*function.body))
            if (const std::optional<ir::FieldOf> target = field_of(*assign->target))
                writers[target->field.name].push_back(&function);
        writes[&function];
    }
    for (const auto& [field, starts] : writers)
        for (const ir::Function* function : callers.reached_from(starts))
            writes[function].insert(field);

    const Functions reached = callees.reached_from({&main});
    for (const ir::Function& function : module.functions)
        if (reached.contains(&function))
            functions.push_back(&function);
    if (std::ranges::any_of(functions, [&](const ir::Function* each) { return may_lose(*each, leak_free); }))
        return;

    std::vector<const ir::Function*> confining;
    std::ranges::copy_if(functions, std::back_inserter(confining),
                         [](const ir::Function* each) { return confines_itself(*each); });
    std::ranges::set_difference(reached, heirs.reached_from(confining),
                                std::inserter(full_owners, full_owners.end()));
}

} // namespace gradus::verifier::closed
