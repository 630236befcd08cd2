#pragma once

#include "pbt/lattice/study.h"

namespace gradus::lattice {

/// One HTML document that loads nothing and has no script. `workload` says what the program was run on.
std::string to_html(const Study& study, const std::string& workload);

} // namespace gradus::lattice
