#include "driver/lsp/flags.h"

#include "driver/sources.h"
#include "frontend/project/database.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::driver::lsp {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> database_for(const fs::path& file, const Options& options) {
    if (file.extension() == ".c0" || file.extension() == ".heyvl")
        return std::nullopt;
    if (options.project)
        return database_at(*options.project);
    std::error_code is_missing;
    for (fs::path folder = file; folder.has_relative_path();) {
        folder = folder.parent_path();
        for (const char* name : {"compile_commands.json", "build/compile_commands.json"})
            if (fs::is_regular_file(folder / name, is_missing))
                return folder / name;
    }
    return std::nullopt;
}

using Likeness = std::tuple<bool, bool, bool, ptrdiff_t>;

/// A header, or a file that is not built yet, takes after the entry that is most like it.
Likeness likeness(const frontend::CompileCommand& command, const fs::path& file) {
    const fs::path other = resolved(command.file);
    return std::tuple(command.is_c, other == file, other.stem() == file.stem(),
                      std::distance(file.begin(), std::ranges::mismatch(file, other).in1));
}

} // namespace

Flags flags_for(const fs::path& file, const Options& options, const Flags& known) {
    Flags flags{.words = options.inputs.source_flags};
    const std::optional<fs::path> database = database_for(file, options);
    if (!database)
        return flags;
    std::error_code is_missing;
    flags.stamp = fmt::format("{} {} {}", database->string(), fs::file_size(*database, is_missing),
                              fs::last_write_time(*database, is_missing).time_since_epoch().count());
    if (flags.stamp == known.stamp)
        return known;

    ir::Diagnostics diagnostics;
    const auto commands = frontend::read_compile_commands(*database, diagnostics);
    if (!commands || commands->empty()) {
        flags.problem = commands ? "" : diagnostics.front().message;
        return flags;
    }
    const fs::path identity = resolved(file);
    std::vector<Likeness> scores;
    for (const frontend::CompileCommand& each : *commands)
        scores.push_back(likeness(each, identity));
    const frontend::CompileCommand& command =
        (*commands)[static_cast<size_t>(std::ranges::max_element(scores) - scores.begin())];
    if (command.is_c) {
        flags.problem = command.problem;
        flags.words = command.flags;
        append(flags.words, given_source_flags(options.inputs));
    }
    return flags;
}

} // namespace gradus::driver::lsp
