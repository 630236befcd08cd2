// Expressions and sites as C text.
#pragma once

#include "ir/c_syntax.h"
#include "ir/obligation.h"

#include <string>
#include <string_view>
#include <vector>

namespace gradus::instrument {

using ir::Precedence;
using ir::quote;
/// A C expression.
using Term = ir::Phrase;

Term prefix(std::string_view op, const Term& operand);
Term infix(const Term& left, ir::BinaryOp op, const Term& right);
Term cast(std::string_view type, const Term& operand);
Term choose(const Term& condition, const Term& if_true, const Term& if_false);
Term call(std::string_view function, const std::vector<std::string>& arguments);
/// A constant of at most 128 bits. Its type is signed unless it is too large for `long`.
Term literal(const Integer& value);

std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

/// A line of a report that points to a second place.
std::string note(const ir::Location& location, std::string_view text);
/// The literal that describes a check to the run time.
std::string site(const ir::Obligation& obligation, std::string_view extra_note = {});

} // namespace gradus::instrument
