#include "driver/lsp/flags.h"

#include "driver/lsp/stamps.h"
#include "driver/sources.h"
#include "frontend/project/database.h"

#include <algorithm>

namespace gradus::driver::lsp {
namespace {

namespace fs = std::filesystem;

using Likeness = std::tuple<bool, bool, bool, ptrdiff_t>;

/// A header, or a file that is not built yet, takes after the entry that is most like it.
Likeness likeness(const frontend::CompileCommand& command, const fs::path& file) {
    const fs::path other = resolved(command.file);
    return std::tuple(command.is_c, other == file, other.stem() == file.stem(),
                      std::distance(file.begin(), std::ranges::mismatch(file, other).in1));
}

} // namespace

std::vector<fs::path> database_places(const fs::path& file, const Options& options) {
    if (file.extension() == ".c0" || file.extension() == ".heyvl")
        return {};
    if (options.project)
        return {database_at(*options.project)};
    std::vector<fs::path> places;
    for (fs::path folder = file; folder.has_relative_path();) {
        folder = folder.parent_path();
        places.insert(places.end(),
                      {folder / "compile_commands.json", folder / "build/compile_commands.json"});
    }
    return places;
}

Flags flags_for(const fs::path& file, const Options& options, const Flags& known) {
    Flags flags{.words = options.inputs.source_flags};
    const std::vector<fs::path> places = database_places(file, options);
    // One that the command line names is missed aloud.
    const auto database = std::ranges::find_if(places, [&](const fs::path& place) {
        std::error_code is_missing;
        return options.project || fs::is_regular_file(place, is_missing);
    });
    if (database == places.end())
        return flags;
    flags.stamp = database->string() + ' ' + stamp_of(*database);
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
