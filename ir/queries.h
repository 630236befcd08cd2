// Small questions about expressions, formulas and bodies.
#pragma once

#include "ir/program.h"

#include <map>

namespace gradus::ir {

const Expr& unconverted(const Expr& expression);
/// Null unless the place is a whole variable.
const Variable* variable_in(const Place& place);
/// Null unless the expression is just the value of a variable.
const Variable* variable_in(const Expression& expression);

/// Null unless the part is an instance.
const Predicate* predicate_in(const Part& part);
/// Whether the part, or an arm of it, is more than a condition.
bool has_resources(const Part& part);
/// Whether `test` holds of an expression of the part, leaving aside the parts inside it.
bool any_operand(const Part& part, const std::function<bool(const Expression&)>& test);

/// `?` for a call that has none.
const Contract& contract_of(const Call& call);

template <class Node>
std::vector<const Node*> instructions_of(const Body& body) {
    std::vector<const Node*> found;
    for (const Block& block : body.blocks)
        for (const Instruction& instruction : block.instructions)
            if (const auto* node = std::get_if<Node>(&instruction.node))
                found.push_back(node);
    return found;
}

/// Those with an invariant or a measure.
std::map<BlockId, const Loop*> loops_by_head(const Body& body);
bool has_precise_loop(const Body& body);

} // namespace gradus::ir
