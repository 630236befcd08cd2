#include "ir/queries.h"

#include <algorithm>

namespace gradus::ir {

const Expr& unconverted(const Expr& expression) {
    const auto* conversion = std::get_if<Expression::Convert>(&expression->node);
    return conversion != nullptr ? unconverted(conversion->operand) : expression;
}

const Variable* variable_in(const Place& place) {
    const auto* named = std::get_if<Place::Named>(&place.node);
    return named != nullptr ? named->variable : nullptr;
}

const Variable* variable_in(const Expression& expression) {
    const auto* read = std::get_if<Expression::Read>(&expression.node);
    return read != nullptr ? variable_in(*read->place) : nullptr;
}

const Predicate* predicate_in(const Part& part) {
    const auto* holds = std::get_if<Part::Holds>(&part.node);
    return holds != nullptr ? holds->instance.predicate : nullptr;
}

bool has_resources(const Part& part) {
    if (const auto* choice = std::get_if<Part::Choice>(&part.node))
        return std::ranges::any_of(choice->if_true, has_resources) ||
               std::ranges::any_of(choice->if_false, has_resources);
    return !std::holds_alternative<Part::Pure>(part.node);
}

bool any_operand(const Part& part, const std::function<bool(const Expression&)>& test) {
    bool found = false;
    for_each_operand(part, [&](const Expr& operand) { found = found || test(*operand); });
    return found;
}

const Contract& contract_of(const Call& call) {
    static const Contract unknown;
    return call.contract != nullptr ? *call.contract : unknown;
}

std::map<BlockId, const Loop*> loops_by_head(const Body& body) {
    std::map<BlockId, const Loop*> loops;
    for (const Block& block : body.blocks)
        if (!block.instructions.empty())
            if (const auto* entry = std::get_if<EnterLoop>(&block.instructions.back().node))
                loops.emplace(std::get<Jump>(block.terminator.node).target, entry->loop);
    return loops;
}

bool has_precise_loop(const Body& body) {
    return std::ranges::any_of(instructions_of<EnterLoop>(body),
                               [](const EnterLoop* entry) { return entry->loop->invariant.is_precise; });
}

} // namespace gradus::ir
