// The compiler flags of a file that the editor has opened.
#pragma once

#include "driver/options.h"

#include <filesystem>

namespace gradus::driver::lsp {

struct Flags {
    Arguments words;
    std::string problem; ///< If not empty, why the project's flags are not among them.
    std::string stamp;   ///< Of the database that they come from, as it was.
};

/// Where its compile_commands.json may be, the nearest first.
std::vector<std::filesystem::path> database_places(const std::filesystem::path& file, const Options& options);

/// Reads the database only if it is not the one that `known` came from.
Flags flags_for(const std::filesystem::path& file, const Options& options, const Flags& known);

} // namespace gradus::driver::lsp
