// Writes an input as a program, and keeps that only if building and running it gives the same ending.
#pragma once

#include "driver/test/workbench.h"

namespace gradus::driver::test {

struct Reproducer {
    std::string path;
    std::string command;                 ///< For a shell.
    std::vector<std::string> statements; ///< Those of its `main`.
    bool needs_garbage = false;          ///< It passes if new blocks are all zero.
    std::string obstacle;                ///< Why it does not build. It then has no path and no command.
};

/// Hands out the names of reproducers. A name is new, or that of an earlier one for the same function.
class ReproducerFolder {
public:
    explicit ReproducerFolder(std::filesystem::path path);
    ReproducerFolder(const ReproducerFolder&) = delete;
    /// Removes the folder if it is new and has stayed empty.
    ~ReproducerFolder();

    /// Such as `list_insert.c`, with `detail` before the extension.
    std::filesystem::path name_for(const ir::Module& module, const ir::Function& function,
                                   const std::string& detail = "");

private:
    std::filesystem::path folder_;
    bool is_new_;
    std::set<std::filesystem::path> taken_;
};

/// Nothing if the program builds and does not end as the sample did. Throws BadInput if it cannot be written.
std::optional<Reproducer> write_reproducer(const Workbench& workbench, const Target& target,
                                           const Sample& sample, const std::filesystem::path& path);

} // namespace gradus::driver::test
