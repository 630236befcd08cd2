#pragma once

#include <cstdint>
#include <string>

namespace gradus {

/// Such as "1 run" or "2 runs".
inline std::string counted(uint64_t count, const std::string& noun) {
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

} // namespace gradus
