#pragma once

#include <optional>
#include <string>

namespace gradus::driver {

struct TestOptions {
    std::optional<unsigned> cases; ///< For each function.
    unsigned milliseconds = 200;   ///< Of processor time, for one call.
    bool allows_effects = false;   ///< On files, other processes and the network.
    std::string folder = "gradus-failures";
    std::optional<std::string> counterexamples; ///< The folder of `verify --counterexamples`.
};

} // namespace gradus::driver
