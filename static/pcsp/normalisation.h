#pragma once

#include "static/pcsp/clause.h"

namespace gradus::pcsp {

/// The problem's clauses, split so that each has as few conclusions as it can.
System normalise(const Problem& problem, Budget& budget);

} // namespace gradus::pcsp
