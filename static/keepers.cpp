#include "static/keepers.h"

#include "static/call_graph.h"
#include "static/effects.h"

namespace gradus::verifier {
namespace {

/// The linker may replace any other function with code that is not seen here.
bool could_keep(const ir::Function& function) {
    return function.body && function.linkage == ir::Function::Linkage::Internal && !function.is_trusted &&
           !function.contract.precondition.is_precise &&
           !owns_anything(function.contract.postcondition.formula);
}

} // namespace

std::set<const ir::Function*> find_keepers(const ir::Module& module) {
    std::set<const ir::Function*> candidates;
    for (const ir::Function& function : module.functions)
        if (could_keep(function))
            candidates.insert(&function);

    CallGraph callers;
    std::vector<const ir::Function*> losers;
    for (const ir::Function* function : candidates) {
        Effects effects;
        for (const ir::Block& block : function->body->blocks)
            if (!std::holds_alternative<ir::Unreachable>(block.terminator.node))
                effects.add(block, candidates);
        if (effects.moves_ownership || !effects.callees.empty())
            losers.push_back(function);
        for (const ir::Function* callee : effects.called_keepers)
            callers.add_edge(callee, function);
    }
    for (const ir::Function* loser : callers.reached_from(losers))
        candidates.erase(loser);
    return candidates;
}

} // namespace gradus::verifier
