#pragma once

#include <string>

namespace gradus::driver {

/// On a terminal, unless NO_COLOR is set.
bool wants_colour(int descriptor);

/// Rewrites one line on standard error, if that is a terminal.
void show_status(const std::string& status);

} // namespace gradus::driver
