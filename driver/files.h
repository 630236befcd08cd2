// Reading and writing whole files. Everything here throws BadInput.
#pragma once

#include "driver/cleanup.h"

namespace gradus::driver {

std::string read_file(const std::filesystem::path& path);
std::string without_byte_order_mark(std::string text);
void write_file(const std::filesystem::path& path, std::string_view text);

/// Refuses an output that is named like a source file, which is nearly always a slip. A header may also be an
/// input that only Clang knows of.
void protect_source_file(const std::filesystem::path& output, bool is_c = false);

/// A file that is replaced whole or not at all: write `draft()`, and then commit.
class OutputFile {
public:
    /// Refuses a path that leads to one of `inputs`.
    OutputFile(const std::filesystem::path& path, const Arguments& inputs);

    [[nodiscard]] std::filesystem::path draft() const { return drafts.path() / "output"; }
    void commit();
    /// Both at once.
    void commit(std::string_view text);

private:
    bool is_stream; ///< A device or a pipe, such as /dev/null, is written to and never replaced.
    std::filesystem::path target;
    TemporaryDirectory drafts;
};

} // namespace gradus::driver
