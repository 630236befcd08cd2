// compile_commands.json, in which a build system says how it compiles each file.
#pragma once

#include "ir/diagnostic.h"

#include <array>
#include <filesystem>
#include <optional>

namespace gradus::frontend {

/// Clang 19 refuses these, where the build's own compiler may only warn.
inline constexpr std::array leniencies = {"-Wno-implicit-function-declaration", "-Wno-implicit-int",
                                          "-Wno-int-conversion", "-Wno-incompatible-function-pointer-types",
                                          "-Wno-return-mismatch"};

struct CompileCommand {
    std::filesystem::path file; ///< Relative if it lies under the current folder.
    bool is_c = false;
    /// Those that bear on what the file means, as Clang takes them, and with paths that hold in the current
    /// folder. None of them writes a file or loads code.
    std::vector<std::string> flags;
    std::string problem; ///< If not empty, why the flags are not known.
};

/// In the order of the file. Nothing if it is bad; `diagnostics` then says why.
std::optional<std::vector<CompileCommand>> read_compile_commands(const std::filesystem::path& database,
                                                                 ir::Diagnostics& diagnostics);

} // namespace gradus::frontend
