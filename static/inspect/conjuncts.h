// The text of conjuncts.
#pragma once

#include "ir/formula.h"

namespace gradus::inspect {

using Texts = std::vector<std::string>;

/// Stands in a conjunct for a part that has no name.
inline constexpr std::string_view ellipsis = "…";

inline bool is_fully_named(std::string_view text) {
    return text.find(ellipsis) == std::string_view::npos;
}

std::string conjunction_of(const Texts& conjuncts);

/// A part that holds no other, as an annotation would have it. Empty for any other part.
std::string conjunct_text(const ir::Part& part, const std::function<ir::Expr(const ir::Expr&)>& translate);

/// `pointer[low..high]`
std::string range_text(const ir::Expr& pointer, std::string_view low, std::string_view high);

/// `freeable(pointer, count)`, without a count of 1.
std::string freeable_text(std::string_view pointer, std::string_view count);

} // namespace gradus::inspect
