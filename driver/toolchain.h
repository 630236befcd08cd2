// Turns C into an executable, with Clang.
#pragma once

#include "driver/inputs.h"

#include <filesystem>
#include <optional>

namespace gradus::driver {

struct Compilation {
    std::string source;              ///< The user's file.
    std::optional<std::string> text; ///< C to compile in its place.
    Arguments flags;
};

struct BuildPlan {
    std::vector<Compilation> compilations;
    Arguments link_arguments; ///< They follow the compiled sources.
    /// The front end has accepted the sources, so a compile error is a fault in Gradus.
    bool is_generated = false;
};

/// The folder of the run time's archive. Its headers are in `include` there.
std::filesystem::path runtime_folder();

/// Clang's own messages go to standard error. Throws Failure.
void build_executable(const BuildPlan& plan, const std::filesystem::path& executable, unsigned jobs);

} // namespace gradus::driver
