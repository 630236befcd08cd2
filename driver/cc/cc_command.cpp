#include "driver/cc/cc_command.h"

#include "driver/cc/checked_job.h"
#include "driver/cc/link_flags.h"
#include "driver/cc/run_job.h"
#include "driver/environment.h"
#include "driver/supervisor.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <iostream>
#include <set>

namespace gradus::driver {
namespace {

Mode mode_from_environment() {
    const std::string_view name = environment_variable("GRADUS_MODE");
    if (name.empty() || name == "gradual")
        return Mode::Gradual;
    if (name == "dynamic")
        return Mode::Dynamic;
    if (name == "plain")
        return Mode::Plain;
    throw BadInput(fmt::format("GRADUS_MODE is '{}'; it must be gradual, dynamic or plain", name));
}

void refuse_what_cannot_be_checked(const cc::CommandLine& line) {
    const auto refuse = [](const std::string& option, std::string_view why) {
        throw BadInput(fmt::format("{} does not go with checks, since {}; leave it out, or set "
                                   "GRADUS_MODE=plain for the whole build (with the CMake package, by -D)",
                                   option, why));
    };
    if (line.memory_sanitizer)
        refuse("-fsanitize=" + *line.memory_sanitizer, "both replace the allocator");
    if (line.link == cc::CommandLine::Link::StaticExecutable)
        refuse("-static", "they need the shared C library");
}

[[noreturn]] void become_clang(Arguments arguments) {
    arguments.insert(arguments.begin(), cc::clang_program());
    become(open(arguments.front().c_str(), O_RDONLY | O_CLOEXEC), arguments);
}

/// As Clang does, it goes on after a failure with the jobs that do not depend on it.
ExitStatus run_jobs(const std::vector<cc::Job>& jobs, const cc::CommandLine& line, Mode mode,
                    Analysis& analysis) {
    ExitStatus worst = ExitStatus::Accepted;
    std::set<std::string> missing;
    for (const cc::Job& job : jobs) {
        if (std::ranges::any_of(job.inputs,
                                [&](const std::string& input) { return missing.contains(input); })) {
            missing.insert(job.output);
            continue;
        }
        if (line.is_verbose)
            std::cerr << cc::quoted(job.command);
        const ExitStatus status = mode != Mode::Plain && job.source != cc::Job::Source::Other
                                      ? run_checked(job, line, mode, analysis)
                                      : run_tool(job.command);
        if (status == ExitStatus::Accepted)
            continue;
        worst = std::max(worst, status);
        missing.insert(job.output);
        remove_stale_output(job);
    }
    return worst;
}

} // namespace

bool is_cc(const std::string& program) {
    return program.ends_with("cc");
}

ExitStatus cc_command(const Arguments& arguments, Analysis& analysis) {
    const Mode mode = mode_from_environment();
    const cc::CommandLine line = cc::classify(arguments);
    if (!line.makes_code)
        become_clang(with_header_search(arguments));
    if (mode != Mode::Plain)
        refuse_what_cannot_be_checked(line);

    const TemporaryDirectory scratch;
    setenv("TMPDIR", scratch.path().c_str(), /*replace=*/1);
    const std::optional<std::vector<cc::Job>> jobs = cc::plan_jobs(with_link_flags(line, mode));
    return jobs ? run_jobs(*jobs, line, mode, analysis) : ExitStatus::Rejected;
}

} // namespace gradus::driver
