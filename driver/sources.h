#pragma once

#include "driver/options.h"
#include "ir/diagnostic.h"

#include <filesystem>

namespace gradus::driver {

struct Source {
    std::string path;
    Arguments flags;

    auto operator<=>(const Source&) const = default;
};

/// With no link or `..` in it, as far as it exists.
std::filesystem::path resolved(const std::filesystem::path& path);

/// The compile_commands.json that `-p` names.
std::filesystem::path database_at(const std::filesystem::path& place);

/// Those that the command line names as inputs, which no output may replace.
Arguments named_inputs(const Options& options);

/// What `verify` is to read: the files of the command line, or those that they choose from a project. A file
/// comes once for each set of flags that it is compiled with. What is wrong goes to `diagnostics`.
std::vector<Source> list_sources(const Options& options, ir::Diagnostics& diagnostics);

} // namespace gradus::driver
