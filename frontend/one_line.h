#pragma once

#include <string>
#include <string_view>

namespace gradus::frontend {

/// The source text with each run of white space as one blank, cut short if it is long.
std::string one_line(std::string_view text);

} // namespace gradus::frontend
