#include "driver/command_line/syntax.h"

namespace gradus::driver {
namespace {

void add_run_options(CLI::App& command, Options& options) {
    add_work_options(command, options);
    add_choice(command, "--mode", options.mode,
               {{"gradual", Mode::Gradual}, {"dynamic", Mode::Dynamic}, {"plain", Mode::Plain}},
               "Check what is not proved (the default), everything, or nothing");
    add_infer_option(command, options);
    command.add_flag("--profile", options.is_profiled,
                     "Count how often each check runs, in gradus.profile or $GRADUS_PROFILE_FILE");
}

void check_run(const Options& options) {
    require_sources(options);
    if (options.is_profiled && options.mode == Mode::Plain)
        throw BadInput("--profile does not go with --mode plain, which has no check to count");
}

void add_build_options(CLI::App& build, Options& options) {
    add_run_options(build, options);
    build.add_option("-o,--output", options.output, "The file to write")->type_name("FILE");
    build.add_flag("--emit-c", options.emit_c, "Write C instead, to -o or to standard output");
}

void check_build(const Options& options) {
    check_run(options);
    refuse_program_arguments(options);
    if (!options.output && !options.emit_c)
        throw BadInput("name the executable with -o FILE");
    if (options.emit_c && options.inputs.sources.size() > 1)
        throw BadInput("--emit-c takes one source file");
}

} // namespace

Syntax build_syntax() {
    return {.command = Command::Build,
            .name = "build",
            .summary = "Build an executable that checks what is not proved",
            .operands = {"FILE... -o EXE"},
            .notes = input_notes,
            .example = "gradus build main.c list.c -lm -o program",
            .add_options = add_build_options,
            .check = check_build};
}

Syntax run_syntax() {
    return {.command = Command::Run,
            .name = "run",
            .summary = "Build a checked executable and run it",
            .operands = {"FILE... [-- ARGS]"},
            .notes = input_notes,
            .example = "gradus run --mode dynamic list.c -- 10",
            .add_options = add_run_options,
            .check = check_run};
}

} // namespace gradus::driver
