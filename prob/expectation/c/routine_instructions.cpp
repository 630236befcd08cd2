// Instructions other than calls, and terminators.
#include "ir/floats.h"
#include "ir/overloaded.h"
#include "ir/print.h"
#include "prob/expectation/c/routine_builder.h"

#include <fmt/core.h>

namespace gradus::bounds {
namespace {

bool is_never_negative(const ir::Expression& value) {
    if (const auto* constant = std::get_if<ir::Expression::Constant>(&value.node))
        return constant->value >= 0;
    return value.type->kind == ir::Type::Kind::Bool ||
           (value.type->kind == ir::Type::Kind::Integer && !value.type->is_signed);
}

} // namespace

/// A float is only ever copied, or is a constant, so that nothing is rounded.
std::string RoutineBuilder::value_in_code(const ir::Expression& value, Frame& frame) {
    if (value.type->kind != ir::Type::Kind::Float)
        return phrases(frame).integer_in_code(value);
    if (!std::holds_alternative<ir::Expression::Read>(value.node) && !ir::float_constant(value))
        throw Untranslatable{"'" + ir::to_string(value) + "'"};
    return stored_ == Phrases::Floats::Exact ? phrases(frame).real(value) : phrases(frame).rounded(value);
}

void RoutineBuilder::write(const ir::Instruction& instruction, const Position& position) {
    Frame& frame = *position.frame;
    match(
        instruction.node, [&](const ir::Assign& i) { write(i, frame); },
        [&](const ir::Arithmetic& i) { write(i, frame); }, [&](const ir::GhostAssign& i) { write(i, frame); },
        [&](const ir::Clear& i) {
            if (!std::holds_alternative<ir::Place::Named>(i.target->node))
                throw Untranslatable{"'" + ir::to_string(*i.target) + "'"};
            for (const Cell& cell : cells_of(name_of(frame, *i.target->root()), *i.target->root()->type))
                emit(cell.name + " = 0");
        },
        [&](const ir::BeginLifetime& i) {
            for (const Cell& cell : cells_of(name_of(frame, *i.variable), *i.variable->type))
                emit_arbitrary(cell.name, *cell.type);
        },
        [&](const ir::Load& i) {
            leave_out(i.ownership);
            emit(fmt::format("{} = {}", name_of(frame, *i.result),
                             value_in_code({ir::Expression::Read{i.source}, i.source->type}, frame)));
        },
        [&](const ir::CheckIndex& i) {
            require(fmt::format("0 <= {0} && {0} < {1}", value_in_code(*i.index, frame),
                                value_in_code(*i.limit, frame)));
        },
        [&](const ir::Assert& i) { check(frame, i.site); },
        [&](const ir::EnterLoop& i) {
            check(frame, i.site);
            describe_head(*i.loop, position);
        },
        [&](const ir::RepeatLoop& i) {
            check(frame, i.site);
            leave_out(i.decreases);
        },
        [&](const ir::BeginPass& i) { leave_out(i.decreases); }, [](const ir::LeaveLoop&) {},
        [](const ir::EndLifetime&) {}, [](const ir::Passert&) {},
        [&](const auto&) {
            throw Untranslatable{fmt::format("the statement on line {}", instruction.location.line)};
        });
}

void RoutineBuilder::write(const ir::Assign& assign, Frame& frame) {
    const std::string value = value_in_code(*assign.value, frame);
    leave_out(assign.ownership);
    if (std::holds_alternative<ir::Place::Named>(assign.target->node))
        return emit(fmt::format("{} = {}", name_of(frame, *assign.target->root()), value));
    const auto* element = std::get_if<ir::Place::Element>(&assign.target->node);
    if (element == nullptr)
        throw Untranslatable{"the write to '" + ir::to_string(*assign.target) + "'"};
    Phrases words = phrases(frame);
    const std::string array = words.array_of(*element);
    emit(fmt::format("index' = {}; value' = {}", words.integer_in_code(*element->index), value));
    for (uint64_t i = 0; i < *element->array->type->count; ++i)
        emit(fmt::format("{0} = ite(index' == {1}, value', {0})", element_name(array, i), i));
}

void RoutineBuilder::write(const ir::Arithmetic& arithmetic, Frame& frame) {
    const ir::Type& type = *arithmetic.left->type;
    const std::string result = name_of(frame, *arithmetic.result);
    if (arithmetic.op == ir::BinaryOp::ShiftLeft || arithmetic.op == ir::BinaryOp::ShiftRight) {
        leave_out(arithmetic.obligation);
        const ir::Expression shift{ir::Expression::Binary{arithmetic.op, arithmetic.left, arithmetic.right},
                                   &type};
        return emit(fmt::format("{} = {}", result, value_in_code(shift, frame)));
    }
    const std::string left = value_in_code(*arithmetic.left, frame),
                      right = value_in_code(*arithmetic.right, frame);
    const bool divides = arithmetic.op == ir::BinaryOp::Divide || arithmetic.op == ir::BinaryOp::Remainder;
    if (divides)
        require(right + " != 0");
    require(within(exactly(divides ? ir::BinaryOp::Divide : arithmetic.op, left, right), type));
    emit(fmt::format("{} = {}", result, exactly(arithmetic.op, left, right)));
}

void RoutineBuilder::write(const ir::GhostAssign& assign, Frame& frame) {
    leave_out(assign.obligation);
    const std::string value = phrases(frame).integer(*assign.value);
    if (!subject_.expectations.costs.contains(assign.result))
        return emit(fmt::format("{} = {}", name_of(frame, *assign.result), value));
    if (!is_never_negative(*assign.value))
        require(value + " >= 0", Negative);
    if (reads_ticks(bound_))
        emit("ticks' = ticks' + " + value);
    if (bound_.tick_weight > 0)
        emit(fmt::format("tick {} * nonneg({})", numeral(bound_.tick_weight), value));
}

void RoutineBuilder::write(const ir::Terminator& terminator, Frame& frame) {
    const auto branch = [&](const std::string& condition, ir::BlockId target) {
        emit(fmt::format("if {} {{", condition));
        jump(piece_at({&frame, target}));
        emit("} else {");
    };
    match(
        terminator.node, [&](const ir::Jump& t) { jump(piece_at({&frame, t.target})); },
        [&](const ir::Branch& t) {
            branch(phrases(frame).test_in_code(*t.condition), t.if_true);
            jump(piece_at({&frame, t.if_false}));
            emit("}");
        },
        [&](const ir::Switch& t) {
            for (const ir::Switch::Case& each : t.cases)
                branch(fmt::format("{1} <= {0} && {0} <= {2}", value_in_code(*t.value, frame),
                                   numeral(each.low), numeral(each.high)),
                       each.target);
            jump(piece_at({&frame, t.otherwise}));
            lines_->insert(lines_->end(), t.cases.size(), {"}"});
        },
        [&](const ir::Return& t) { write_return(t, frame); }, [&](const ir::Unreachable&) { jump(Failed); },
        [](const ir::IndirectJump&) { throw Untranslatable{"a computed 'goto'"}; });
}

std::string RoutineBuilder::quantity_of(const ir::Bound& bound, Frame& frame) {
    if (!bound.quantity)
        return "0";
    Phrases words = phrases(frame);
    return bound.is_probability ? flag(words.condition(*bound.quantity)) : words.real(*bound.quantity);
}

void RoutineBuilder::write_return(const ir::Return& exit, Frame& frame) {
    const ir::Contract& contract = frame.function->contract;
    if (contract.result != nullptr) {
        const std::string result = name_of(frame, *contract.result);
        if (exit.value)
            emit(fmt::format("{} = {}", result, value_in_code(*exit.value, frame)));
        else
            emit_arbitrary(result, *contract.result->type);
    }
    check(frame, {&contract.postcondition, exit.first_postcondition});
    if (frame.caller != nullptr) {
        if (!frame.result.empty())
            emit(fmt::format("{} = {}", frame.result, name_of(frame, *contract.result)));
        return jump(frame.continuation);
    }
    const std::string quantity = quantity_of(bound_, frame);
    if (bound_.quantity && !bound_.is_probability && !is_never_negative(*bound_.quantity))
        require(quantity + " >= 0", Negative);
    emit("outcome' = " + quantity);
    jump(Returned);
}

} // namespace gradus::bounds
