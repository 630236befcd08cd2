// The IR as text for people. Expressions come out in the user's own names.
#pragma once

#include "ir/program.h"

#include <string>

namespace gradus::ir {

std::string_view to_string(UnaryOp op);
std::string_view to_string(BinaryOp op);

/// With no more parentheses than C needs. A temporary shows as the expression that it holds.
std::string to_string(const Expression& expression);
std::string to_string(const Place& place);
std::string to_string(const Instance& instance);

/// Every predicate, contract and control-flow graph, with its obligations.
std::string to_string(const Module& module);

} // namespace gradus::ir
