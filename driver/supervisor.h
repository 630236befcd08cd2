// How the process runs and ends: its stacks, its signals and its exit.
#pragma once

#include "driver/failure.h"
#include "driver/inputs.h"

#include <functional>

namespace gradus::driver {

/// Runs `work` on a stack deep enough for any input, and exits with its status, running no destructor. A
/// crash exits with ExitStatus::Fault. An interrupt cleans up, and then has its usual effect.
[[noreturn]] void supervise(const std::function<ExitStatus()>& work);

/// Replaces this process with the open executable, which so inherits its streams, signals and parent.
[[noreturn]] void become(int executable, Arguments arguments);

} // namespace gradus::driver
