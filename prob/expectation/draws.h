#pragma once

#include "prob/expectation/value.h"

namespace gradus::heyvl {

/// The outcomes of a draw other than a flip, each with its probability.
std::vector<std::pair<Rational, Rational>> outcomes_of(const Statement::Draw& draw, Terms& terms);

} // namespace gradus::heyvl
