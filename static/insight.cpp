#include "static/insight.h"

#include "ir/queries.h"
#include "static/call_graph.h"
#include "static/closed/typing.h"
#include "static/effects.h"

namespace gradus::verifier {
namespace {

/// The functions that no way along `edges` leads to from `starts`.
Functions unreached(const ir::Module& module, const std::vector<const ir::Function*>& starts,
                    CallGraph& edges) {
    const Functions reached = edges.reached_from(starts);
    Functions rest;
    for (const ir::Function& function : module.functions)
        if (!reached.contains(&function))
            rest.insert(&function);
    return rest;
}

/// Leaving aside what it calls by name.
bool is_inert_itself(const ir::Function& function, ir::Dialect dialect, const Functions& leak_free) {
    if (function.is_library && !function.body) // That of C may set `errno`.
        return dialect == ir::Dialect::C0 && !function.result->is_pointer();
    if (!has_settled_body(function, dialect) ||
        (function.contract.frames_postcondition() && !leak_free.contains(&function)))
        return false;
    const ir::Body& body = *function.body;
    const Effects effects = effects_of(body);
    return !effects.writes_memory && !effects.calls_unknown && instructions_of<ir::Opaque>(body).empty() &&
           instructions_of<ir::Allocate>(body).empty() && instructions_of<ir::Free>(body).empty() &&
           instructions_of<ir::Reallocate>(body).empty();
}

} // namespace

Functions find_inert(const ir::Module& module, const Functions& leak_free) {
    std::vector<const ir::Function*> active;
    CallGraph callers;
    for (const ir::Function& function : module.functions) {
        if (!is_inert_itself(function, module.dialect, leak_free))
            active.push_back(&function);
        else if (function.body)
            for (const ir::Call* call : instructions_of<ir::Call>(*function.body))
                callers.add_edge(call->callee, &function);
    }
    return unreached(module, active, callers);
}

Functions find_sole_owners(const ir::Module& module) {
    if (closed::main_if_closed(module) == nullptr)
        return {};
    // A precise loop has the rest on loan, and so has what it calls, as far as the next precise `requires`.
    std::vector<const ir::Function*> borrowers;
    CallGraph heirs;
    for (const ir::Function& function : module.functions) {
        if (!function.body)
            continue;
        if (has_precise_loop(*function.body))
            borrowers.push_back(&function);
        for (const ir::Call* call : instructions_of<ir::Call>(*function.body))
            if (!call->callee->contract.precondition.is_precise)
                heirs.add_edge(&function, call->callee);
    }
    return unreached(module, borrowers, heirs);
}

} // namespace gradus::verifier
