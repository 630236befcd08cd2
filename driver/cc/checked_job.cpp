#include "driver/cc/checked_job.h"

#include "driver/build_plan.h"
#include "driver/diagnostic_printer.h"
#include "driver/environment.h"
#include "driver/files.h"
#include "frontend/frontend.h"
#include "instrument/plan.h"

#include <fmt/core.h>

#include <iostream>
#include <thread>

namespace gradus::driver {
namespace {

bool read_source(const cc::Job& job, const cc::CommandLine& line, ir::SourceFile source, Analysis& analysis) {
    Arguments flags = job.source == cc::Job::Source::C ? line.source_flags : line.code_flags;
    if (job.source == cc::Job::Source::PreprocessedC)
        flags.emplace_back("-undef");
    source.text = without_byte_order_mark(std::move(source.text));
    auto module = frontend::read_module(std::move(source), flags, analysis.files, analysis.diagnostics);
    if (module == nullptr)
        return false;
    ir::Verdicts verdicts = ir::nothing_proved(*module);
    analysis.units.push_back({std::move(module), std::move(verdicts)});
    return true;
}

/// A contract in a header counts for the file that defines the function, and not for those that call it. An
/// included `.c` file, as in a unity build, is no header.
bool is_annotated(const ir::Module& module) {
    const auto is_here = [&](const auto& part) {
        const ir::SourceFile* file = part.location.file;
        return file == module.file || (file != nullptr && file->path.ends_with(".c"));
    };
    const auto is_specified_here = [&](const ir::Function& function) {
        return (instrument::has_contract(function) || function.may_ensure) && is_here(function);
    };
    return std::ranges::any_of(module.functions, is_specified_here) ||
           std::ranges::any_of(module.loops, is_here) || std::ranges::any_of(module.assertions, is_here) ||
           std::ranges::any_of(module.predicates, is_here) ||
           std::ranges::any_of(module.spec_functions, is_here);
}

/// False if the file is rejected. Nobody has asked for a verdict on a file with no annotation, so of that
/// only the certain faults are shown, and they do not stop the build.
bool prove_source(Analysis& analysis) {
    const auto first_verdict = static_cast<std::ptrdiff_t>(analysis.diagnostics.size());
    const bool is_accepted = analysis.prove({.jobs = std::max(1U, std::thread::hardware_concurrency())});
    if (is_annotated(*analysis.units.front().module))
        return is_accepted;
    ir::Diagnostics& diagnostics = analysis.diagnostics;
    const auto is_warning = [](const ir::Diagnostic& each) { return each.severity == ir::Severity::Warning; };
    diagnostics.erase(std::remove_if(diagnostics.begin() + first_verdict, diagnostics.end(), is_warning),
                      diagnostics.end());
    for (ir::Diagnostic& diagnostic : diagnostics)
        diagnostic.severity = ir::Severity::Warning;
    return true;
}

/// Some of the user's errors, such as those in inline assembly, show only when code is made.
ExitStatus assign_blame(const cc::Job& job, const ir::SourceFile& source, const std::string& messages) {
    Arguments as_written = job.command;
    as_written.emplace_back("-w");
    if (run_tool(as_written, source.text) != ExitStatus::Accepted)
        return ExitStatus::Rejected;
    remove_stale_output(job);
    std::cerr << messages;
    throw generated_code_fault(source.path);
}

bool asks_for_profile() {
    const std::string_view value = environment_variable("GRADUS_PROFILE");
    if (!value.empty() && value != "0" && value != "1")
        throw BadInput(fmt::format("GRADUS_PROFILE is '{}'; it must be 0 or 1, and GRADUS_PROFILE_FILE names "
                                   "the file when the program runs",
                                   value));
    return value == "1";
}

ExitStatus compile_checked(const cc::Job& job, const cc::CommandLine& line, const Unit& unit,
                           std::string& messages) {
    const instrument::Unit part{
        .module = unit.module.get(), .verdicts = &unit.verdicts, .is_profiled = asks_for_profile()};
    const instrument::CheckedProgram program =
        instrument::instrument({&part, 1}, /*is_whole_program=*/false, line.asks_for_debug_info);
    Arguments command = clang_command();
    append(command, line.code_flags);
    append(command, generated_flags(program));
    // From standard input, the object owes nothing to the name of a temporary file.
    append(command, {"-Xclang", "-main-file-name", "-Xclang", unit.module->file->path});
    append(command, {job.makes_text ? "-S" : "-c", "-o", job.output, "-x", "c", "-"});
    return run_tool(command, program.sources.front(), &messages);
}

} // namespace

ExitStatus run_checked(const cc::Job& job, const cc::CommandLine& line, Mode mode, Analysis& analysis) {
    const std::string& path = job.inputs.front();
    const ir::SourceFile source{.path = path == "-" ? "<stdin>" : path,
                                .text = read_file(path == "-" ? "/dev/stdin" : path)};
    if (!cc::diagnose(job, source.text))
        return ExitStatus::Rejected;

    analysis.units.clear();
    analysis.diagnostics.clear();
    const ExitStatus status = !read_source(job, line, source, analysis)          ? ExitStatus::BadInput
                              : mode == Mode::Gradual && !prove_source(analysis) ? ExitStatus::Rejected
                                                                                 : ExitStatus::Accepted;
    DiagnosticPrinter printer = DiagnosticPrinter::for_standard_error();
    for (const ir::Diagnostic& diagnostic : analysis.diagnostics)
        if (diagnostic.severity == ir::Severity::Error || !line.inhibits_warnings)
            printer.print(diagnostic);
    if (status != ExitStatus::Accepted)
        return status;

    std::string messages;
    if (compile_checked(job, line, analysis.units.front(), messages) != ExitStatus::Accepted)
        return assign_blame(job, source, messages);
    std::cerr << messages;
    return ExitStatus::Accepted;
}

} // namespace gradus::driver
