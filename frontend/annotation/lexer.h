#pragma once

#include "frontend/annotation/annotation.h"

namespace gradus::frontend::annotation {

/// Splits text that starts at `start`. `@` and comments are blank space. It never fails, since the text may
/// be prose: a character that starts no token becomes a Punctuator for which `is_stray` holds.
std::vector<Token> tokenize(std::string_view text, ir::Location start, ir::Dialect dialect);

bool is_stray(const Token& token);

std::optional<Keyword> keyword_named(const std::string& word);

/// The byte after the token.
ir::Location end_of(const Token& token);

/// Neighbouring tokens of one clause; never empty.
using Span = std::span<const Token>;

} // namespace gradus::frontend::annotation
