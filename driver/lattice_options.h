#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace gradus::driver {

struct LatticeOptions {
    unsigned paths = 8;
    uint64_t seed = 1;
    unsigned timed_steps = 6;
    unsigned repeats = 3;
    unsigned timeout = 60;
    bool no_interpreter = false;

    std::optional<uint64_t> size;
    std::string size_name = "stress";

    std::optional<std::string> csv, html;
    std::string findings = "lattice-findings";
    std::optional<std::pair<unsigned, size_t>> variant; ///< The path and the step to write out.
};

} // namespace gradus::driver
