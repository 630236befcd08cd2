#include "driver/cc/link_flags.h"

#include "driver/toolchain.h"

#include <algorithm>

namespace gradus::driver {
namespace {

Arguments runtime_flags(const cc::CommandLine& line, Mode mode) {
    using enum cc::CommandLine::Link;
    if (line.link == None || line.link == Part || line.link == StaticExecutable)
        return {};
    // As the CMake package does.
    const bool names_shared_runtime = std::ranges::any_of(line.arguments, [](const std::string& argument) {
        return argument.ends_with("/libgradus_shared.so") || argument == "-lgradus_shared";
    });
    // The shared libraries of a process must find the run time of its executable, if that has one.
    const bool holds_runtime =
        line.link == Executable && !line.restricts_exports && !names_shared_runtime && mode != Mode::Plain;
    return runtime_link_flags(holds_runtime ? RuntimeForm::Static : RuntimeForm::Shared);
}

Arguments with_flags(Arguments arguments, const Arguments& flags) {
    Arguments added = {"--start-no-unused-arguments"};
    append(added, flags);
    added.emplace_back("--end-no-unused-arguments");
    arguments.insert(std::ranges::find(arguments, "--"), added.begin(), added.end());
    return arguments;
}

} // namespace

Arguments with_link_flags(const cc::CommandLine& line, Mode mode) {
    return with_flags(with_header_search(line.arguments), runtime_flags(line, mode));
}

Arguments with_header_search(const Arguments& arguments) {
    return with_flags(arguments, {process::header_search_flag()});
}

} // namespace gradus::driver
