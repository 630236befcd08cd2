// Cuts runs of tokens, and keeps what stands in brackets together.
#pragma once

#include "pbt/source/tokens.h"

#include <span>

namespace gradus::pbt {

using Tokens = std::span<const Token>;
using Spellings = std::initializer_list<std::string_view>;

/// What is nested deeper is not taken apart.
constexpr unsigned deepest_nesting = 256;

bool is_one_of(std::string_view text, Spellings spellings);

Span span_of(Tokens tokens);
std::vector<Span> spans_of(const std::vector<Tokens>& pieces);

/// The number of tokens in the first token or, if that is a bracket, up to and with its partner.
size_t unit_length(Tokens tokens);
Tokens inside(Tokens brackets);
/// The index of the first of these that is outside all brackets, or the size.
size_t find_outer(Tokens tokens, Spellings wanted);
/// Empty pieces are left out.
std::vector<Tokens> split(Tokens tokens, Spellings separators);

} // namespace gradus::pbt
