#pragma once

#include "prob/expectation/idioms.h"

namespace gradus::heyvl {

/// That each `flip(p)` that bears on the goal has p <= 1. Nothing if literals show that.
std::optional<Goal> goal_of_flips(const Goal& goal);

} // namespace gradus::heyvl
