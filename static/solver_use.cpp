#include "static/solver_use.h"

#include "ir/overloaded.h"
#include "ir/queries.h"
#include "ir/traversal.h"

namespace gradus::verifier {
namespace {

/// The instructions that a function with no annotation may have, and one that calls a contract.
constexpr size_t small_body_limit = 48;
constexpr size_t small_caller_limit = 400;

bool is_stated(const ir::Clause& clause) {
    return clause.is_precise || !clause.formula.empty();
}

/// The length of a string that nothing is known of costs the solver much, and proves little.
bool measures_string(const ir::Instruction& instruction) {
    const auto* call = std::get_if<ir::Call>(&instruction.node);
    return call != nullptr && any_part(contract_of(*call).postcondition.formula, [](const ir::Part& part) {
               return any_operand(part, ir::contains_node<ir::Expression::StringLength>);
           });
}

} // namespace

bool is_annotation(const ir::Instruction& instruction) {
    return match(
        instruction.node, [](const ir::Assert& assertion) { return is_stated(*assertion.site.clause); },
        [](const ir::Fold&) { return true; }, [](const ir::GhostAssign&) { return true; },
        [](const ir::EnterLoop&) { return true; }, [](const auto&) { return false; });
}

bool says_anything(const ir::Contract& contract) {
    return is_stated(contract.precondition) || is_stated(contract.postcondition) || contract.measure;
}

bool calls_contract(const ir::Instruction& instruction) {
    const auto* call = std::get_if<ir::Call>(&instruction.node);
    return call != nullptr && call->callee != nullptr && !call->callee->is_library &&
           says_anything(call->callee->contract);
}

SolverUse solver_use_in(const ir::Contract& contract, const ir::Body& body) {
    if (says_anything(contract))
        return SolverUse::Thorough;
    size_t size = 0;
    size_t limit = small_body_limit;
    for (const ir::Block& block : body.blocks) {
        size += block.instructions.size();
        for (const ir::Instruction& instruction : block.instructions) {
            if (is_annotation(instruction))
                return SolverUse::Thorough;
            if (calls_contract(instruction))
                limit = small_caller_limit;
            else if (limit == small_body_limit && measures_string(instruction))
                limit = 0;
        }
    }
    return size <= limit ? SolverUse::Linear : SolverUse::Off;
}

} // namespace gradus::verifier
