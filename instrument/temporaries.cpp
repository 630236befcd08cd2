#include "instrument/temporaries.h"

namespace gradus::instrument {
namespace {

/// A check repeats the place that it tests, so longer values would make the text grow quadratically.
constexpr size_t longest_value = 60;
constexpr size_t most_held = 16;

void for_each_read(const ir::Expression& expression, const std::function<void(const ir::Variable*)>& visit) {
    for_each_expression(expression, [&](const ir::Expression& part) {
        if (const ir::Variable* variable = variable_read_by(part))
            visit(variable);
    });
}

} // namespace

Term assignment(const Term& target, const ir::Type& type, const Term& value) {
    return type.kind == ir::Type::Kind::Record ? call("GRADUS_MOVE", {target.text, value.text})
                                               : Term{fmt::format("{} = {}", target.text, value.text)};
}

Temporaries::Temporaries(const ir::Body& body, Names& names, Code& out) : names_(names), out_(out) {
    for (const ir::Block& block : body.blocks) {
        for_each_operand(block, [&](const ir::Expr& operand) {
            for_each_read(*operand, [&](const ir::Variable* variable) { ++counts_[variable].reads; });
        });
        for (const ir::Instruction& instruction : block.instructions) {
            for (const ir::Variable* variable : ir::assigned_variables(instruction))
                ++counts_[variable].writes;
            // It names the variable without a Read, so the variable must exist.
            if (const auto* end = std::get_if<ir::EndLifetime>(&instruction.node))
                ++counts_[end->variable].writes;
        }
    }
}

void Temporaries::consume(const ir::Expression& expression) {
    for_each_read(expression, [&](const ir::Variable* variable) {
        if (std::erase(held_, variable) > 0)
            inlined_.insert(variable);
    });
}

bool Temporaries::hold_back(const ir::Variable* variable, const Term& value) {
    const Counts counts = counts_[variable];
    if (!variable->is_temporary || variable->is_memory() ||
        (!variable->type->is_scalar() && variable->type->kind != ir::Type::Kind::Record) ||
        variable->type->is_volatile || counts.reads != 1 || counts.writes != 1 ||
        value.text.size() > longest_value || held_.size() == most_held)
        return false;
    names_.terms[variable] = value;
    held_.push_back(variable);
    return true;
}

void Temporaries::flush() {
    for (const ir::Variable* variable : std::exchange(held_, {}))
        out_.line(
            "{};",
            assignment({variable->name}, *variable->type, names_.terms.extract(variable).mapped()).text);
}

void Temporaries::leave_out(const ir::Variable* variable) {
    names_.terms[variable] = {"0"};
    inlined_.insert(variable);
}

bool Temporaries::is_assigned(const ir::Variable* variable) const {
    const auto found = counts_.find(variable);
    return found != counts_.end() && found->second.writes > 0;
}

bool Temporaries::needs_declaration(const ir::Variable* variable) const {
    return !inlined_.contains(variable);
}

} // namespace gradus::instrument
