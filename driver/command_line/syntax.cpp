#include "driver/command_line/syntax.h"

namespace gradus::driver {

std::vector<Syntax> all_commands() {
    return {
        verify_syntax(), build_syntax(), run_syntax(),     test_syntax(), infer_syntax(),
        report_syntax(), lsp_syntax(),   lattice_syntax(), fuzz_syntax(), solve_syntax(),
    };
}

void add_work_options(CLI::App& command, Options& options) {
    constexpr unsigned max_jobs = 1024;
    command.add_option("-j,--jobs", options.jobs, "Use this many cores (default: all)")
        ->check(CLI::Range(1U, max_jobs).description(""))
        ->type_name("N");
    command.add_flag_callback(
        "--no-cache", [&options] { options.uses_cache = false; }, "Neither reuse nor keep results");
}

void add_project_option(CLI::App& command, Options& options) {
    command.add_option("--project", options.project, "Take files and flags from DIR/compile_commands.json")
        ->type_name("DIR");
}

void add_infer_option(CLI::App& command, Options& options) {
    command.add_flag("--infer", options.infers, "Also prove what inferred invariants and contracts allow");
}

void add_sampling_options(CLI::App& command, Options& options) {
    add_number(command, "--seed", options.seed, 0, 1e18, "The same seed gives the same samples (default: 1)");
    add_number(command, "--samples", options.samples, 1, 1e18,
               "Make at most this many runs for each passert");
}

void require_sources(const Options& options) {
    if (options.inputs.sources.empty() && !options.project)
        throw BadInput("no C or C0 file was given");
}

void refuse_program_arguments(const Options& options) {
    if (!options.program_arguments.empty())
        throw BadInput("this command takes no arguments after '--'");
}

} // namespace gradus::driver
