#pragma once

#include "ir/scanner.h"

namespace gradus::heyvl {

/// Ends the reading of a file.
[[noreturn]] inline void fail(const ir::Location& location, std::string message) {
    throw ir::ReadError{location, std::move(message)};
}

} // namespace gradus::heyvl
