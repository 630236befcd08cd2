#pragma once

#include "static/pcsp/checker.h"

namespace gradus::pcsp {

/// Learning, analysis, unrolling and simulation take turns, until one has an answer or none can go on.
Outcome synthesise(Checker& checker, const Options& options);

} // namespace gradus::pcsp
