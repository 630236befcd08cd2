// Searches in code, formulas and expressions.
#pragma once

#include "ir/instruction.h"

namespace gradus::ir {

using OperandVisitor = std::function<void(const Expr&)>;

/// The expressions of code that it evaluates, those inside its places too.
void for_each_operand(const Instruction& instruction, const OperandVisitor& visit);
void for_each_operand(const Terminator& terminator, const OperandVisitor& visit);
void for_each_operand(const Block& block, const OperandVisitor& visit);

/// Calls `visit` on each expression and on all its parts, outer ones first.
void for_each_expression(const Expression& expression, const std::function<void(const Expression&)>& visit);
void for_each_expression(const Formula& formula, const std::function<void(const Expression&)>& visit);

/// Whether the expression, or any part of it, is a `Node`.
template <class Node>
bool contains_node(const Expression& expression) {
    return contains(expression,
                    [](const Expression& part) { return std::holds_alternative<Node>(part.node); });
}

/// The variable that it reads, in whole or in part. Null unless it is a Read, and not through a pointer.
const Variable* variable_read_by(const Expression& expression);

/// Whether the expression, or any part of it, reads the variable.
bool reads_variable(const Expression& expression, const Variable& variable);

/// The lvalue of an `acc` or a `readable`. Null for a range, a string, or any other part.
PlacePtr object_named_by(const Part& part);

} // namespace gradus::ir
