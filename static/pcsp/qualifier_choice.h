#pragma once

#include "static/pcsp/qualifiers.h"

namespace gradus::pcsp {

/// Chooses afresh few and cheap qualifiers over which the samples have a solution, guided by one that they
/// have as they stand. `ground` is their problem, with the conclusions of each clause in order of preference.
/// Nothing if that takes too many.
std::optional<std::vector<Qualifier>> choose_qualifiers(const Samples& samples, const Cnf& ground,
                                                        const Assignment& ground_solution,
                                                        QualifierPool& pool, Budget& budget);

} // namespace gradus::pcsp
