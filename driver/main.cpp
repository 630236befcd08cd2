#include "driver/cc/cc_command.h"
#include "driver/cc/launcher.h"
#include "driver/commands.h"
#include "driver/diagnostic_printer.h"
#include "driver/supervisor.h"

#include <filesystem>
#include <iostream>

namespace gradus::driver {
namespace {

ExitStatus dispatch(const Options& options, Analysis& analysis) {
    switch (options.command) {
    case Command::Verify:
        return verify_command(options);
    case Command::Build:
    case Command::Run:
        return build_command(options, analysis);
    case Command::Test:
        return test_command(options);
    case Command::Infer:
        return infer_command(options, analysis);
    case Command::Fuzz:
        return fuzz_command(options);
    case Command::Lsp:
        return lsp_command(options);
    case Command::Report:
        return report_command(options);
    case Command::Solve:
        return solve_command(options);
    case Command::Lattice:
        return lattice_command(options, analysis);
    }
    return ExitStatus::Fault;
}

ExitStatus execute(const std::string& program, const Arguments& arguments, Analysis& analysis) {
    if (is_cc(program))
        return cc_command(without_launcher(arguments), analysis);
    ExitStatus status = ExitStatus::Accepted;
    if (const std::optional<Options> options = parse_options(arguments, std::cout))
        status = dispatch(*options, analysis);
    if (!std::cout.flush())
        throw BadInput("cannot write to standard output");
    return status;
}

ExitStatus fail(ExitStatus status, const std::string& message) {
    DiagnosticPrinter::for_standard_error().print(ir::Diagnostic{.message = message});
    return status;
}

ExitStatus execute_and_report(const std::string& program, const Arguments& arguments, Analysis& analysis) {
    try {
        return execute(program, arguments, analysis);
    } catch (const Failure& failure) {
        return fail(failure.status, failure.what());
    } catch (const std::filesystem::filesystem_error& error) {
        return fail(ExitStatus::BadInput, error.what());
    } catch (const std::exception& fault) {
        return fail(ExitStatus::Fault, std::string("a fault in Gradus: ") + fault.what());
    }
}

} // namespace
} // namespace gradus::driver

int main(int argc, char** argv) {
    using namespace gradus::driver;
    Analysis analysis;
    supervise([&] { return execute_and_report(argv[0], Arguments(argv + 1, argv + argc), analysis); });
}
