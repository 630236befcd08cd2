#pragma once

#include "ir/source.h"

namespace gradus::frontend {

/// A header that was read.
struct Inclusion {
    std::string path;
    ir::Location directive; ///< The `#include` of the main file that led to it, if one did.
};

} // namespace gradus::frontend
