#include "ir/instruction.h"

#include "ir/overloaded.h"

namespace gradus::ir {

std::vector<BlockId> successors(const Terminator& terminator) {
    using Blocks = std::vector<BlockId>;
    return match(
        terminator.node, [](const Jump& jump) { return Blocks{jump.target}; },
        [](const Branch& branch) { return Blocks{branch.if_true, branch.if_false}; },
        [](const Switch& choice) {
            Blocks targets;
            for (const Switch::Case& each : choice.cases)
                targets.push_back(each.target);
            targets.push_back(choice.otherwise);
            return targets;
        },
        [](const IndirectJump& jump) { return jump.targets; }, [](const Return&) { return Blocks{}; },
        [](const Unreachable&) { return Blocks{}; });
}

std::vector<const Variable*> assigned_variables(const Instruction& instruction) {
    std::vector<const Variable*> variables;
    const auto add = [&](const Variable* variable) {
        if (variable != nullptr && !variable->is_memory())
            variables.push_back(variable);
    };
    match(
        instruction.node, [&](const BeginLifetime& begin) { add(begin.variable); },
        [&](const Opaque& opaque) {
            add(opaque.result);
            for (const auto& operand : opaque.operands)
                if (const auto* place = std::get_if<PlacePtr>(&operand))
                    add((*place)->root());
        },
        [&](const auto& other) {
            if constexpr (requires { other.result; })
                add(other.result);
            else if constexpr (requires { other.target; })
                add(other.target->root());
        });
    return variables;
}

} // namespace gradus::ir
