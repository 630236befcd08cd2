#pragma once

#include "pbt/lattice/study.h"

namespace gradus::lattice {

/// A heading, and a row for each step of each path.
std::string to_csv(const Study& study);

} // namespace gradus::lattice
