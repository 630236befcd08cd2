#include "driver/sources.h"

#include "frontend/project/database.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <set>

namespace gradus::driver {
namespace {

namespace fs = std::filesystem;

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// Build systems use such a file to make a library of nothing.
bool is_blank(const fs::path& file) {
    std::ifstream in(file);
    return in && (in >> std::ws).eof() && !in.bad();
}

class Project {
public:
    Project(const fs::path& place, ir::Diagnostics& diagnostics)
        : database_(database_at(place)), diagnostics_(diagnostics) {}

    std::vector<Source> sources(const Inputs& inputs) {
        const auto commands = frontend::read_compile_commands(database_, diagnostics_);
        if (!commands) {
            if (!fs::exists(database_))
                diagnostics_.back().notes.push_back(
                    {ir::Note::Kind::Hint, "CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and "
                                           "`bear -- make` records it for other builds"});
            return {};
        }
        std::vector<Source> sources;
        for (const frontend::CompileCommand* command : chosen(*commands, inputs.sources)) {
            if (!command->problem.empty()) {
                refuse(fmt::format("cannot read the command for '{}': {}", command->file.string(),
                                   command->problem));
            } else if (!is_blank(command->file)) {
                sources.push_back({command->file.string(), command->flags});
                append(sources.back().flags, given_source_flags(inputs));
            }
        }
        return sources;
    }

private:
    void refuse(std::string message) {
        diagnostics_.push_back({.id = "input", .message = std::move(message)});
    }

    /// Those for C that `choices` name, as files or as folders; all, if there is no choice.
    std::vector<const frontend::CompileCommand*> chosen(const std::vector<frontend::CompileCommand>& commands,
                                                        const Arguments& choices) {
        std::vector<fs::path> places;
        for (const std::string& choice : choices)
            places.push_back((resolved(choice) / "").parent_path());
        std::vector<bool> is_found(choices.size());
        std::vector<const frontend::CompileCommand*> result;
        for (const frontend::CompileCommand& command : commands) {
            if (!command.is_c)
                continue;
            bool is_chosen = choices.empty();
            const fs::path file = resolved(command.file);
            for (size_t i = 0; i < places.size(); ++i)
                if (is_within(file, places[i]))
                    is_found[i] = is_chosen = true;
            if (is_chosen)
                result.push_back(&command);
        }
        for (size_t i = 0; i < choices.size(); ++i)
            if (!is_found[i])
                refuse(fmt::format("'{}' has no command that compiles '{}' as C", database_.string(),
                                   choices[i]));
        if (choices.empty() && result.empty())
            refuse(fmt::format("'{}' has no command that compiles C", database_.string()));
        return result;
    }

    fs::path database_;
    ir::Diagnostics& diagnostics_;
};

} // namespace

fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path result = fs::weakly_canonical(fs::absolute(path), error);
    return error ? path : result;
}

fs::path database_at(const fs::path& place) {
    return fs::is_regular_file(place) || place.extension() == ".json" ? place
                                                                      : place / "compile_commands.json";
}

Arguments named_inputs(const Options& options) {
    Arguments paths = options.inputs.sources;
    append(paths, options.inputs.objects);
    append(paths, options.profiles);
    if (options.project)
        paths.push_back(database_at(*options.project));
    return paths;
}

std::vector<Source> list_sources(const Options& options, ir::Diagnostics& diagnostics) {
    std::vector<Source> sources;
    if (options.project)
        sources = Project(*options.project, diagnostics).sources(options.inputs);
    else
        for (const std::string& path : options.inputs.sources)
            sources.push_back({path, options.inputs.source_flags});
    std::set<Source> seen;
    std::erase_if(sources, [&](const Source& source) { return !seen.insert(source).second; });
    return sources;
}

} // namespace gradus::driver
