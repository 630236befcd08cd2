#include "driver/commands.h"
#include "driver/diagnostic_printer.h"
#include "driver/report.h"
#include "ir/print.h"

#include <fmt/core.h>

#include <iostream>

namespace gradus::driver {
namespace {

ExitStatus judge(const Options& options, Analysis& analysis) {
    if (!analysis.read(options.inputs))
        return ExitStatus::BadInput;
    if (options.function && make_report(analysis.units, options.function).empty()) {
        analysis.diagnostics.push_back(
            {.id = "usage", .message = fmt::format("no function named '{}' is defined", *options.function)});
        return ExitStatus::BadInput;
    }
    if (options.print_ir)
        for (const Unit& unit : analysis.units)
            std::cout << ir::to_string(*unit.module) << '\n' << std::flush;
    return analysis.prove(options) ? ExitStatus::Accepted : ExitStatus::Rejected;
}

void print_remaining_checks(const Report& report) {
    auto printer = DiagnosticPrinter::for_standard_output();
    for (const Entry& entry : report)
        for (const auto& [obligation, status] : entry.outcomes)
            if (status == ir::Status::Checked)
                printer.print_remaining_check(*obligation);
}

} // namespace

ExitStatus verify_command(const Options& options, Analysis& analysis) {
    const ExitStatus status = judge(options, analysis);
    const bool has_verdicts = status != ExitStatus::BadInput;
    const Report report = has_verdicts ? make_report(analysis.units, options.function) : Report();
    if (options.format == Format::Json) {
        std::cout << to_json(report, analysis.diagnostics);
        return status;
    }
    DiagnosticPrinter::for_standard_error().print(analysis.diagnostics);
    if (options.show_checks)
        print_remaining_checks(report);
    if (has_verdicts)
        std::cout << to_table(report);
    return status;
}

} // namespace gradus::driver
