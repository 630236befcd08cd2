#pragma once

#include <cstdint>

namespace gradus::instrument {

/// Locals of up to this many bytes start as zero. To clear larger ones would cost too much.
inline constexpr uint64_t largest_cleared = 256;

} // namespace gradus::instrument
