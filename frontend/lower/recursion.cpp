#include "frontend/lower/recursion.h"

#include "ir/digraph.h"

namespace gradus::frontend {
namespace {

template <class Visit>
void for_each_direct_call(ir::Module& module, Visit visit) {
    for (ir::Function& caller : module.functions) {
        if (!caller.body)
            continue;
        for (ir::Block& block : caller.body->blocks)
            for (ir::Instruction& instruction : block.instructions)
                if (auto* call = std::get_if<ir::Call>(&instruction.node);
                    call != nullptr && call->callee != nullptr)
                    visit(caller, *call, instruction.location);
    }
}

} // namespace

void add_recursion_obligations(ir::Module& module, ir::Diagnostics& diagnostics) {
    ir::Digraph<const ir::Function*> calls;
    for_each_direct_call(module, [&](const ir::Function& caller, const ir::Call& call, const ir::Location&) {
        calls.add_edge(&caller, call.callee);
    });
    const std::map<const ir::Function*, size_t> components = calls.components();

    std::set<const ir::Function*> reported;
    for_each_direct_call(
        module, [&](const ir::Function& caller, ir::Call& call, const ir::Location& location) {
            if (components.at(&caller) != components.at(call.callee))
                return;
            const std::optional<ir::Conjunct>& measure = call.callee->contract.measure_text;
            if (caller.contract.measure && measure)
                call.decreases = module.add({.kind = ir::ObligationKind::Decreases,
                                             .location = measure->location,
                                             .function = caller.source_name,
                                             .text = measure->text,
                                             .related = location,
                                             .related_text = "at this recursive call"});
            else if (caller.is_lemma && !caller.contract.measure && reported.insert(&caller).second)
                diagnostics.push_back(
                    {.id = "annotation",
                     .location = caller.location,
                     .message = "the recursive lemma '" + caller.source_name + "' needs a 'decreases'",
                     .notes = {{.message = "this use leads back to it", .location = location}}});
        });
}

} // namespace gradus::frontend
