// Names, pieces and checks.
#include "ir/traversal.h"
#include "prob/expectation/c/routine_builder.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::bounds {
namespace {

constexpr size_t max_pieces = 3000;
constexpr uint64_t max_array_length = 64;

bool is_number(const ir::Type& type) {
    return type.is_integral() || type.kind == ir::Type::Kind::Float;
}

} // namespace

bool assigns(const ir::Body& body, const ir::Variable* variable) {
    return std::ranges::any_of(body.blocks, [&](const ir::Block& block) {
        return std::ranges::any_of(block.instructions, [&](const ir::Instruction& each) {
            return std::ranges::count(ir::assigned_variables(each), variable) > 0;
        });
    });
}

std::vector<RoutineBuilder::Cell> RoutineBuilder::cells_of(const std::string& name, const ir::Type& type) {
    if (type.kind != ir::Type::Kind::Array)
        return {{name, &type}};
    std::vector<Cell> cells;
    for (uint64_t i = 0; i < type.count.value_or(0); ++i)
        cells.push_back({element_name(name, i), type.element});
    return cells;
}

Routine RoutineBuilder::build() && {
    if (claim_.function->is_trusted)
        throw Untranslatable{"a function that is left unchecked"};
    Frame& frame = frames_.emplace_back(Frame{claim_.function});
    const ir::Contract& contract = claim_.function->contract;
    lines_ = &routine_.pieces.emplace_back(Piece{"start"}).lines;
    for (size_t i = 0; i < contract.parameters.size(); ++i) {
        const ir::Variable& parameter = *contract.parameters[i];
        const std::string name = fresh_name(claim_.function->body->parameters.at(i)->source_name);
        if (is_number(*parameter.type))
            routine_.inputs.push_back({name, parameter.type});
        else if (parameter.type->is_pointer() && parameter.type->element->is_integral())
            routine_.arrays.push_back(name);
        else
            continue;
        bind_parameter(frame, i, name);
    }
    Phrases words = phrases(frame);
    routine_.precondition = words.formula(contract.precondition.formula);
    routine_.limit = words.real(*bound_.limit);
    jump(piece_at({&frame, 0}));
    for (; !unwritten_.empty(); unwritten_.pop_front())
        write_piece(unwritten_.front());
    return std::move(routine_);
}

/// No name of C or of HeyVL has a prime.
std::string RoutineBuilder::fresh_name(const std::string& base) {
    const auto is_plain = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; };
    const std::string name = !base.empty() && std::ranges::all_of(base, is_plain) ? base : "v";
    return fmt::format("{}'{}", name, uses_of_name_[name]++);
}

std::string RoutineBuilder::declare(const std::string& base, const ir::Type* type, bool is_temporary) {
    std::string name = fresh_name(base);
    for (const Cell& cell : cells_of(name, *type))
        routine_.locals.push_back({cell.name, cell.type, is_temporary && cell.type == type});
    return name;
}

std::string RoutineBuilder::name_of(Frame& frame, const ir::Variable& variable) {
    if (&variable == subject_.expectations.ticks)
        return bound_.is_probability ? "ticks'" : "int(0)"; // Otherwise HeyVL's own `tick` adds them up.
    if (const auto known = frame.names.find(&variable); known != frame.names.end())
        return known->second;
    const ir::Type& type = *variable.type;
    const bool is_local = variable.storage == ir::Storage::Register || variable.storage == ir::Storage::Stack;
    const bool is_small_array = type.kind == ir::Type::Kind::Array && type.element->is_integral() &&
                                type.count.value_or(0) > 0 && *type.count <= max_array_length;
    if (!is_local || type.is_volatile || (!is_number(type) && !is_small_array))
        throw Untranslatable{"'" + variable.source_name + "'"};
    const bool is_brief = variable.is_temporary || &variable == frame.function->contract.result;
    return frame.names[&variable] =
               declare(is_brief ? "t" : variable.source_name, &type, is_brief || variable.is_ghost);
}

bool RoutineBuilder::reads_ticks(const ir::Bound& bound) const {
    const ir::Variable* ticks = subject_.expectations.ticks;
    return bound.quantity && ticks != nullptr && ir::reads_variable(*bound.quantity, *ticks);
}

Phrases RoutineBuilder::phrases(Frame& frame, Phrases::Floats floats) {
    return {[this, &frame](const ir::Variable& variable) { return name_of(frame, variable); }, floats};
}

/// The contract's parameter keeps its value, so the body's is the same variable unless it changes.
void RoutineBuilder::bind_parameter(Frame& frame, size_t index, const std::string& name) {
    frame.names[frame.function->contract.parameters[index]] = name;
    const ir::Body& body = *frame.function->body;
    if (assigns(body, body.parameters.at(index)))
        emit(fmt::format("{} = {}", name_of(frame, *body.parameters[index]), name));
    else
        frame.names[body.parameters[index]] = name;
}

size_t RoutineBuilder::piece_at(const Position& position) {
    const auto [entry, is_new] = numbers_.try_emplace(position, FirstPiece + routine_.pieces.size());
    if (is_new) {
        if (routine_.pieces.size() == max_pieces)
            throw Untranslatable{"so much code"};
        routine_.pieces.push_back({position.frame->function->body->blocks[position.block].label});
        unwritten_.push_back(position);
    }
    return entry->second;
}

void RoutineBuilder::write_piece(Position position) {
    Piece& piece = routine_.pieces[numbers_.at(position) - FirstPiece];
    lines_ = &piece.lines;
    const ir::Block& block = position.frame->function->body->blocks[position.block];
    if (block.loop_head && position.instruction == 0)
        for (const ir::Variable* variable : block.loop_head->visible)
            if (variable->type->is_integral() && !variable->type->is_volatile &&
                variable->storage == ir::Storage::Register)
                piece.head.variables.push_back(name_of(*position.frame, *variable));

    bool goes_on = true;
    for (; goes_on && position.instruction < block.instructions.size(); ++position.instruction) {
        const ir::Instruction& instruction = block.instructions[position.instruction];
        if (const auto* call = std::get_if<ir::Call>(&instruction.node))
            goes_on = write_call(*call, position);
        else
            write(instruction, position);
    }
    if (goes_on)
        write(block.terminator, *position.frame);
    for (; !open_conditions_.empty(); open_conditions_.pop_back()) {
        emit("} else {");
        jump(open_conditions_.back());
        emit("}");
    }
}

void RoutineBuilder::emit_arbitrary(const std::string& variable, const ir::Type& type) {
    emit((bound_.is_upper ? "cohavoc " : "havoc ") + variable);
    emit(fmt::format("{} = {}", variable, clamped(variable, type)));
}

void RoutineBuilder::require(const std::string& condition, Ending otherwise) {
    if (condition == "true")
        return;
    emit(fmt::format("if {} {{", condition));
    open_conditions_.push_back(otherwise);
    routine_.may_be_negative |= otherwise == Negative;
}

void RoutineBuilder::leave_out(std::optional<ir::ObligationId> obligation) {
    routine_.is_over |=
        obligation && subject_.verdicts.of_obligation[*obligation].status != ir::Status::Proved;
}

Condition RoutineBuilder::checked(const ir::Clause& clause, Frame& frame) {
    Phrases words = phrases(frame, Phrases::Floats::Rounded);
    Condition condition = words.formula(clause.formula);
    routine_.checks_floats |= words.has_compared_floats();
    return condition;
}

void RoutineBuilder::check(Frame& frame, const ir::ClauseSite& site) {
    const Condition condition = checked(*site.clause, frame);
    require(condition.text);
    for (size_t i = 0; !condition.is_complete && i < site.clause->conjuncts.size(); ++i)
        leave_out(site.first + i);
}

/// At the EnterLoop. With as many `loop_expectation`s as the function has bounds, they pair off.
void RoutineBuilder::describe_head(const ir::Loop& loop, const Position& position) {
    const auto* to_head =
        std::get_if<ir::Jump>(&position.frame->function->body->blocks[position.block].terminator.node);
    if (to_head == nullptr)
        return;
    Piece::Head& head = routine_.pieces[piece_at({position.frame, to_head->target}) - FirstPiece].head;
    head.invariant = checked(loop.invariant, *position.frame).text;
    const auto written = subject_.expectations.of_loop.find(&loop);
    if (position.frame->caller != nullptr || written == subject_.expectations.of_loop.end())
        return;
    head.is_shared =
        written->second.size() != subject_.expectations.bounds.at(claim_.function).back().clause + 1;
    const ir::LoopExpectation& source = written->second[std::min(bound_.clause, written->second.size() - 1)];
    if (!source.invariant)
        return;
    head.source = &source;
    Phrases words = phrases(*position.frame);
    head.expectation = words.real(*source.invariant);
    head.rank = source.rank ? words.real(*source.rank) : "";
}

Routine routine_of(const Subject& subject, const Claim& claim, Inlining inlining) {
    Routine routine = RoutineBuilder(subject, claim, inlining, Phrases::Floats::Exact).build();
    // A check can tell 0.1 + 0.2 from 0.3.
    if (routine.checks_floats)
        return RoutineBuilder(subject, claim, inlining, Phrases::Floats::Rounded).build();
    return routine;
}

} // namespace gradus::bounds
