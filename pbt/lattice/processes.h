// Work in child processes, where a crash or an endless loop costs one result. None outlives its parent.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gradus::lattice {

struct ProcessResult {
    int status = 0; ///< The exit status, if there is no signal.
    int signal = 0;
    std::string output, errors;
    double milliseconds = 0; ///< Of processor time.

    [[nodiscard]] bool timed_out() const;
    /// Why it ended: the first line of its errors, its signal or its status.
    [[nodiscard]] std::string ending() const;
};

/// Runs an executable with no input, for at most `seconds` of processor time. `arguments` start with its
/// name.
ProcessResult run_executable(const std::string& path, std::vector<std::string> arguments, unsigned seconds);

/// Calls `work` on each index below `count`, each time in a copy of this process, and `jobs` at once. What it
/// returns is the result's output. The caller must have no other child, and no other thread at work.
void run_in_copies(size_t count, unsigned jobs, unsigned seconds,
                   const std::function<std::string(size_t)>& work,
                   const std::function<void(size_t, const ProcessResult&)>& on_result);

} // namespace gradus::lattice
