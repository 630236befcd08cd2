// What the fuzzer needs from the program that it is part of.
#pragma once

#include "pbt/mutant.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace gradus::pbt {

struct Build {
    std::string source;
    Words flags;
    /// Both are null for a plain build.
    const ir::Module* module = nullptr;
    const ir::Verdicts* verdicts = nullptr;
    std::filesystem::path executable;
};

struct Host {
    /// Throws if the program does not compile or link. The compiler's messages go to standard error.
    std::function<void(const Build&)> build;
    /// Calls the function in a copy of this process. That, and all that it starts, is killed when the handle
    /// is dropped or the user interrupts.
    std::function<std::shared_ptr<void>(const std::function<void()>&)> fork;
    /// An empty folder, which the host removes.
    std::filesystem::path scratch;
};

} // namespace gradus::pbt
