// How the run time ends a checked program.
#pragma once

namespace gradus::process {

inline constexpr int check_failed = 70;
inline constexpr int out_of_resources = 71;

} // namespace gradus::process
