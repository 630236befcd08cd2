#pragma once

#include "static/pcsp/checker.h"

namespace gradus::pcsp {

/// Leaves out the conjuncts that the solution does not need. It makes the checker assume nothing.
void simplify(Checker& checker, Facts& solution);

} // namespace gradus::pcsp
