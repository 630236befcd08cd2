#pragma once

#include "frontend/annotation/lexer.h"
#include "frontend/annotation/typing.h"

namespace gradus::frontend::annotation {

/// An integer or a float, with its C type.
ir::Expr number_literal(const Token& token, Typing& typing);

/// The size of the result, if `name` is a builtin behind `INFINITY`, `HUGE_VAL` or `NAN`.
std::optional<uint64_t> special_float_size(std::string_view name);

ir::Expr character_literal(const Token& token, Typing& typing);

/// The array that adjacent string literals make.
ir::Variable string_literal(Span tokens, Typing& typing);

} // namespace gradus::frontend::annotation
