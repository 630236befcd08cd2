#include "driver/lsp/dependencies.h"

#include "driver/lsp/reading.h"
#include "driver/lsp/stamps.h"
#include "driver/places.h"
#include "driver/sources.h"

namespace gradus::driver::lsp {
namespace {

using Paths = std::set<std::filesystem::path>;

Paths search_folders(const Arguments& flags) {
    Paths folders;
    for (auto word = flags.begin(); word != flags.end(); ++word)
        for (const std::string_view option : {"-I", "-iquote", "-isystem", "-idirafter"})
            if (word->starts_with(option))
                folders.insert(*word == option && word + 1 != flags.end() ? word[1]
                                                                          : word->substr(option.size()));
    return folders;
}

/// As its `#include` spells it. Empty if the diagnostic is about something else.
std::string missing_header(const ir::Diagnostic& diagnostic) {
    const size_t end = diagnostic.message.find("' file not found");
    return end == std::string::npos ? "" : diagnostic.message.substr(1, end - 1);
}

} // namespace

Dependencies dependencies_of(const Reading& reading, std::chrono::nanoseconds start) {
    Paths headers;
    Paths folders = search_folders(reading.flags.words);
    folders.insert(reading.document.path.parent_path());
    for (const frontend::Inclusion& inclusion : reading.inclusions)
        folders.insert(headers.insert(inclusion.path).first->parent_path());
    for (const ir::Diagnostic& diagnostic : reading.diagnostics)
        if (const std::string name = missing_header(diagnostic); !name.empty())
            for (const std::filesystem::path& folder : folders)
                headers.insert(folder / name);
    const auto places = database_places(reading.document.path, reading.workspace.settings.options);
    const Paths databases(places.begin(), places.end());

    Dependencies dependencies;
    for (const std::filesystem::path& header : headers)
        dependencies.headers.insert(to_uri(resolved(header)));
    const std::filesystem::path here = std::filesystem::current_path();
    for (const Paths& paths : {headers, folders, databases})
        for (const std::filesystem::path& path : paths)
            dependencies.stamps[to_uri(here / path)] = stamp_at(here / path, start);
    return dependencies;
}

} // namespace gradus::driver::lsp
