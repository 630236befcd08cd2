#pragma once

#include "pbt/mutant.h"

#include <functional>

namespace gradus::pbt {

/// The smallest text that it reaches by removing declarations, statements, clauses and operands while
/// `still_fails` holds.
std::string shrink(const std::string& text, ir::Dialect dialect,
                   const std::function<bool(const std::string&)>& still_fails);

} // namespace gradus::pbt
