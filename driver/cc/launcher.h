#pragma once

#include "driver/inputs.h"

namespace gradus::driver {

/// After `--instead-of COMPILER`, as a build system's launcher gets it, comes a command line for that
/// compiler. Gives it as one for Clang, and any other command line as it is.
Arguments without_launcher(const Arguments& arguments);

} // namespace gradus::driver
