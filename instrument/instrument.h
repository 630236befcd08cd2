#pragma once

#include "ir/closed.h"

#include <span>
#include <string>
#include <vector>

namespace gradus::instrument {

struct Unit {
    const ir::Module* module;
    const ir::Verdicts* verdicts;
    const ir::ClosedProofs* closed = nullptr; ///< They count only if the unit is the whole program.
    bool is_profiled = false;                 ///< It counts how often each check runs.
};

struct CheckedProgram {
    std::vector<std::string> sources; ///< C, one for each unit. Each includes <gradus/runtime.h>.
    bool tracks_ownership = false;
    bool is_for_debugger = false;
    /// What Clang needs, after the user's own flags, to compile the sources as they were verified.
    std::vector<std::string> compile_flags;
};

/// Generates C that checks every obligation that is not proved. `is_whole_program` says that nothing but
/// these units and the C library is linked.
CheckedProgram instrument(std::span<const Unit> units, bool is_whole_program, bool is_for_debugger = false);

} // namespace gradus::instrument
