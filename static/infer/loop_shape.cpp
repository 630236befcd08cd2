#include "static/infer/loop_shape.h"

#include "ir/overloaded.h"
#include "static/effects.h"

#include <algorithm>

namespace gradus::infer {
namespace {

/// The definitions that one expression may be expanded by.
constexpr int expansion_limit = 24;

/// What the instruction assigns, if an expression says it.
std::optional<LoopShape::Assignment> assignment_in(const ir::Instruction& instruction) {
    using Result = std::optional<LoopShape::Assignment>;
    return match(
        instruction.node, [](const ir::Assign& assign) { return Result({assign.target, assign.value}); },
        [](const ir::Load& load) { return Result({ir::place_of(load.result), read(load.source)}); },
        [](const ir::Arithmetic& step) {
            return Result({ir::place_of(step.result), binary(step.op, step.left, step.right)});
        },
        [](const auto&) { return Result(); });
}

const ir::Variable* variable_set_by(const LoopShape::Assignment& assignment) {
    return assignment.target->is_memory() ? nullptr : variable_in(*assignment.target);
}

/// Puts their values for the variables that are set once and cannot be named.
class Expander {
public:
    Expander(const ir::Body& body, const Variables& visible) {
        for (const ir::Block& block : body.blocks)
            for (const ir::Instruction& instruction : block.instructions)
                if (const auto assignment = assignment_in(instruction))
                    if (const ir::Variable* variable = variable_set_by(*assignment);
                        variable != nullptr && !visible.contains(variable))
                        if (!values_.emplace(variable, assignment->value).second)
                            values_[variable] = nullptr;
    }

    [[nodiscard]] Expr operator()(const Expr& expression) const {
        int fuel = expansion_limit;
        return expanded(expression, fuel);
    }

private:
    Expr expanded(const Expr& expression, int& fuel) const {
        return rewrite(expression, [&](const Expr& part) {
            const auto known = values_.find(variable_in(part));
            return known != values_.end() && known->second && --fuel >= 0 ? expanded(known->second, fuel)
                                                                          : nullptr;
        });
    }

    std::map<const ir::Variable*, Expr> values_;
};

void add_atoms(const Expr& condition, Exprs& atoms) {
    const auto* junction = std::get_if<ir::Expression::Binary>(&condition->node);
    if (junction != nullptr && (junction->op == ir::BinaryOp::And || junction->op == ir::BinaryOp::Or)) {
        add_atoms(junction->left, atoms);
        add_atoms(junction->right, atoms);
    } else {
        atoms.push_back(condition);
    }
}

/// The last assignment above the loop is taken to be the one that reaches it.
void find_starts(const ir::Body& body, ir::BlockId head, const Expander& expand, LoopShape& shape) {
    for (const ir::Variable* parameter : body.parameters)
        shape.starts[parameter] = old(ir::value_of(parameter));
    for (const ir::Block& block : std::span(body.blocks).first(head)) {
        for (const ir::Instruction& instruction : block.instructions) {
            const auto assignment = assignment_in(instruction);
            const ir::Variable* variable = assignment ? variable_set_by(*assignment) : nullptr;
            if (!shape.assigned.contains(variable))
                continue;
            const Expr value = expand(assignment->value);
            if (std::ranges::none_of(variables_in(value),
                                     [&](const ir::Variable* each) { return shape.assigned.contains(each); }))
                shape.starts[variable] = value;
            else
                shape.starts.erase(variable);
        }
    }
}

Exprs ends_of(const verifier::Counter& counter, const verifier::Stepping& stepping, const Expander& expand) {
    Exprs ends;
    for (const auto* tests : {&stepping.tests, &stepping.irregular_tests}) {
        for (const verifier::LoopTest& test : *tests) {
            Expr own = test.low ? expand(test.low) : number(0);
            Expr other = expand(test.high);
            if (variable_in(unconverted(own)) != counter.variable)
                std::swap(own, other);
            if (variable_in(unconverted(own)) == counter.variable)
                ends.push_back(plus(other, test.op == ir::BinaryOp::LessEqual ? counter.direction : 0));
        }
    }
    return ends;
}

} // namespace

LoopShape shape_of(const ir::Body& body, const verifier::ControlFlow& flow, ir::BlockId head) {
    const verifier::ControlFlow::Cycle& cycle = *flow.cycle_at(head);
    const std::vector<const ir::Variable*>& visible = body.blocks[head].loop_head->visible;
    const verifier::Effects effects = verifier::effects_of(body, cycle.blocks);
    LoopShape shape{.visible = {visible.begin(), visible.end()},
                    .assigned = {effects.assigned.begin(), effects.assigned.end()},
                    .changes_memory = effects.may_change_memory()};
    const Expander expand(body, shape.visible);
    for (const ir::BlockId block : cycle.blocks) {
        for (const ir::Instruction& instruction : body.blocks[block].instructions) {
            const auto assignment = assignment_in(instruction);
            if (assignment && assignment->target->is_memory())
                shape.stores.push_back(
                    {std::get<ir::Expression::Read>(expand(read(assignment->target))->node).place,
                     expand(assignment->value)});
            else if (assignment && shape.visible.contains(variable_set_by(*assignment)))
                shape.updates.push_back({assignment->target, expand(assignment->value)});
        }
        if (const auto* branch = std::get_if<ir::Branch>(&body.blocks[block].terminator.node))
            add_atoms(expand(branch->condition), shape.conditions);
    }
    find_starts(body, head, expand, shape);

    verifier::Stepping stepping = stepping_of(body, flow, cycle);
    std::ranges::stable_partition(stepping.counters, &verifier::Counter::is_tested);
    for (const verifier::Counter& counter : stepping.counters) {
        if (!shape.visible.contains(counter.variable))
            continue;
        const Expr now = ir::value_of(counter.variable);
        const Expr start =
            shape.starts.contains(counter.variable) ? shape.starts.at(counter.variable) : nullptr;
        if (!counter.variable->type->is_pointer())
            shape.counters.push_back({counter.variable, counter.direction, now, start ? start : number(0),
                                      ends_of(counter, stepping, expand)});
        else if (start && counter.direction > 0)
            shape.counters.push_back(
                {counter.variable, 1, binary(ir::BinaryOp::PointerDifference, now, start), number(0)});
    }
    for (const ir::BlockId block : cycle.blocks) {
        if (block == head || flow.cycle_at(block) == nullptr)
            continue;
        const verifier::Stepping inner = stepping_of(body, flow, *flow.cycle_at(block));
        for (const verifier::Counter& counter : inner.counters)
            std::ranges::copy(ends_of(counter, inner, expand), std::back_inserter(shape.inner_ends));
    }
    return shape;
}

std::vector<const ir::Variable*> returned_variables(const ir::Body& body) {
    std::vector<const ir::Variable*> returned;
    for (const ir::Block& block : body.blocks)
        if (const auto* exit = std::get_if<ir::Return>(&block.terminator.node);
            exit != nullptr && exit->value)
            if (const ir::Variable* variable = variable_in(unconverted(exit->value));
                variable != nullptr && std::ranges::count(returned, variable) == 0)
                returned.push_back(variable);
    return returned;
}

} // namespace gradus::infer
