#include "static/effects.h"

#include "ir/overloaded.h"
#include "ir/queries.h"

#include <algorithm>

namespace gradus::verifier {

void Effects::add(const ir::Block& block, const std::set<const ir::Function*>& keepers) {
    for (const ir::Instruction& instruction : block.instructions) {
        std::ranges::copy(assigned_variables(instruction), std::back_inserter(assigned));
        match(
            instruction.node, [&](const ir::Assign& assign) { writes_memory |= assign.target->is_memory(); },
            [&](const ir::Clear& clear) { writes_memory |= clear.target->is_memory(); },
            [&](const ir::EndLifetime& end) { rescoped.push_back(end.variable); },
            [&](const ir::LeaveLoop&) { leaves_loop = true; }, [&](const ir::Allocate&) { calls = true; },
            [&](const ir::Free&) { calls = moves_ownership = true; },
            [&](const ir::Reallocate&) { calls = moves_ownership = true; },
            [&](const ir::CheckAccess& access) { writes_memory |= access.is_write; },
            [&](const ir::Opaque& opaque) {
                writes_unmodelled |= opaque.writes_memory;
                if (opaque.synchronises)
                    calls = calls_unknown = moves_ownership = calls_imprecise = true;
            },
            [&](const ir::Call& call) {
                calls = true;
                if (keepers.contains(call.callee)) {
                    called_keepers.push_back(call.callee);
                    writes_memory = true;
                    return;
                }
                returns_twice |= call.returns_twice;
                calls_unknown |= call.callee == nullptr;
                writes_memory |= call.interceptor && call.interceptor->writes_memory;
                const bool is_library = call.callee != nullptr && call.callee->is_library;
                if (call.callee != nullptr && !is_library)
                    callees.push_back(call.callee);
                if (!contract_of(call).precondition.is_precise)
                    moves_ownership = calls_imprecise = true;
                else if (owns_anything(call.contract->precondition.formula))
                    (is_library ? writes_memory : moves_ownership) = true;
            },
            [](const auto&) {});
    }
}

bool Effects::calls_unquiet(const std::set<const ir::Function*>& quiet) const {
    return calls_unknown ||
           std::ranges::any_of(callees, [&](const ir::Function* callee) { return !quiet.contains(callee); });
}

Effects effects_of(const ir::Body& body, std::span<const ir::BlockId> blocks,
                   const std::set<const ir::Function*>& keepers) {
    Effects effects;
    for (const ir::BlockId block : blocks)
        effects.add(body.blocks[block], keepers);
    return effects;
}

Effects effects_of(const ir::Body& body) {
    Effects effects;
    for (const ir::Block& block : body.blocks)
        effects.add(block);
    return effects;
}

/// A call of a function with a contract goes to a symbol that the loader cannot replace.
bool has_settled_body(const ir::Function& function, ir::Dialect dialect) {
    const ir::Contract& contract = function.contract;
    const bool has_clause =
        !contract.precondition.conjuncts.empty() || !contract.postcondition.conjuncts.empty();
    return function.body && !function.is_trusted && !function.is_weak &&
           (function.linkage == ir::Function::Linkage::Internal || dialect == ir::Dialect::C0 ||
            (has_clause && !function.is_variadic));
}

} // namespace gradus::verifier
