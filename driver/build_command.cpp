#include "driver/build_plan.h"
#include "driver/commands.h"
#include "driver/diagnostic_printer.h"
#include "driver/files.h"
#include "driver/supervisor.h"

#include <fcntl.h>

#include <iostream>

namespace gradus::driver {
namespace {

namespace fs = std::filesystem;

std::string c_text(const BuildPlan& plan) {
    const Compilation& only = plan.compilations.front();
    return only.text ? *only.text : read_file(only.source);
}

void write_output(const Options& options, const Analysis& analysis, const BuildPlan& plan) {
    OutputFile output(*options.output, analysis.input_files(options.inputs));
    if (options.emit_c)
        write_file(output.draft(), c_text(plan));
    else
        build_executable(plan, output.draft(), options.jobs);
    output.commit();
}

/// Returns a descriptor of a file that has no name any more, so that nothing is left to remove later.
int build_nameless_executable(const BuildPlan& plan, unsigned jobs) {
    const TemporaryDirectory folder;
    const fs::path executable = folder.path() / "program";
    build_executable(plan, executable, jobs);
    return open(executable.c_str(), O_RDONLY | O_CLOEXEC);
}

[[noreturn]] void run_program(const Options& options, const BuildPlan& plan) {
    Arguments arguments = {fs::path(options.inputs.sources.front()).stem()};
    append(arguments, options.program_arguments);
    become(build_nameless_executable(plan, options.jobs), arguments);
}

} // namespace

ExitStatus build_command(const Options& options, Analysis& analysis) {
    if (options.output)
        protect_source_file(*options.output, /*is_c=*/options.emit_c);
    if (options.mode != Mode::Plain) {
        const ExitStatus status = analysis.read_and_prove(options);
        DiagnosticPrinter::for_standard_error().print(analysis.diagnostics);
        if (status != ExitStatus::Accepted)
            return status;
    }
    const BuildPlan plan = options.mode == Mode::Plain
                               ? plain_plan(options.inputs)
                               : checked_plan(options.inputs, analysis.units, options.is_profiled);
    if (options.command == Command::Run)
        run_program(options, plan);
    if (options.output)
        write_output(options, analysis, plan);
    else
        std::cout << c_text(plan);
    return ExitStatus::Accepted;
}

} // namespace gradus::driver
