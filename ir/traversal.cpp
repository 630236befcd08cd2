#include "ir/traversal.h"

#include "ir/overloaded.h"

#include <algorithm>

namespace gradus::ir {

void for_each_operand(const Instruction& instruction, const OperandVisitor& visit) {
    const Overloaded one{[&](const Expr& operand) {
                             if (operand)
                                 visit(operand);
                         },
                         [&](const PlacePtr& place) { for_each_operand(*place, visit); }};
    const auto each = [&](const auto&... operands) { (one(operands), ...); };
    match(
        instruction.node, [&](const Assign& i) { each(i.target, i.value); },
        [&](const Clear& i) { each(i.target); }, [&](const Load& i) { each(i.source); },
        [&](const Arithmetic& i) { each(i.left, i.right); },
        [&](const CheckIndex& i) { each(i.index, i.limit); }, [&](const CheckAccess& i) { each(i.place); },
        [&](const StackAllocate& i) { each(i.size); }, [&](const Allocate& i) { each(i.count, i.size); },
        [&](const Free& i) { each(i.pointer); },
        [&](const Reallocate& i) { each(i.old_block.pointer, i.size); },
        [&](const Call& i) {
            each(i.pointer);
            std::ranges::for_each(i.arguments, visit);
        },
        [&](const Opaque& i) {
            for (const auto& operand : i.operands)
                std::visit(one, operand);
        },
        [](const auto&) {});
}

void for_each_operand(const Terminator& terminator, const OperandVisitor& visit) {
    const Expr operand = match(
        terminator.node, [](const Branch& t) { return t.condition; }, [](const Switch& t) { return t.value; },
        [](const IndirectJump& t) { return t.address; }, [](const Return& t) { return t.value; },
        [](const auto&) { return Expr(); });
    if (operand)
        visit(operand);
}

void for_each_operand(const Block& block, const OperandVisitor& visit) {
    for (const Instruction& instruction : block.instructions)
        for_each_operand(instruction, visit);
    for_each_operand(block.terminator, visit);
}

void for_each_expression(const Expression& expression, const std::function<void(const Expression&)>& visit) {
    visit(expression);
    for_each_operand(expression, [&](const Expr& operand) { for_each_expression(*operand, visit); });
}

void for_each_expression(const Formula& formula, const std::function<void(const Expression&)>& visit) {
    for_each_part(formula, [&](const Part& part) {
        for_each_operand(part, [&](const Expr& operand) { for_each_expression(*operand, visit); });
    });
}

const Variable* variable_read_by(const Expression& expression) {
    const auto* read = std::get_if<Expression::Read>(&expression.node);
    return read != nullptr ? read->place->root() : nullptr;
}

bool reads_variable(const Expression& expression, const Variable& variable) {
    return contains(expression, [&](const Expression& part) { return variable_read_by(part) == &variable; });
}

PlacePtr object_named_by(const Part& part) {
    const auto* access = std::get_if<Part::Access>(&part.node);
    const auto* object = access != nullptr ? std::get_if<Region::Object>(&access->region.node) : nullptr;
    return object != nullptr ? object->place : nullptr;
}

} // namespace gradus::ir
