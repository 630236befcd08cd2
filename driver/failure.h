#pragma once

#include <stdexcept>
#include <string>

namespace gradus::driver {

enum class ExitStatus {
    Accepted = 0,
    Rejected = 1, ///< A claim is false or unproved.
    BadInput = 2, ///< Or bad usage.
    Fault = 3,    ///< In Gradus itself.
};

/// Ends the command with a message that has no place in the source. Any other exception is a fault.
struct Failure : std::runtime_error {
    Failure(ExitStatus status, const std::string& message) : std::runtime_error(message), status(status) {}

    ExitStatus status;
};

struct BadInput : Failure {
    explicit BadInput(const std::string& message) : Failure(ExitStatus::BadInput, message) {}
};

} // namespace gradus::driver
