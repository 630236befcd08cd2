#pragma once

#include <stdexcept>

namespace gradus::lattice {

/// The program cannot be studied as asked. The message is for the user.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace gradus::lattice
