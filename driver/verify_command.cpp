#include "driver/commands.h"
#include "driver/diagnostic_printer.h"
#include "driver/verification.h"

#include <fmt/core.h>

#include <iostream>

namespace gradus::driver {
namespace {

void print_remaining_checks(const Report& report) {
    auto printer = DiagnosticPrinter::for_standard_output();
    for (const Entry& entry : report)
        for (const auto& [obligation, status, evidence] : entry.outcomes)
            if (status == ir::Status::Checked)
                printer.print_remaining_check(obligation);
}

} // namespace

ExitStatus verify_command(const Options& options) {
    const Verification found(options);
    if (options.format == Format::Json) {
        print_json(std::cout, found.report, found.trusted, found.diagnostics);
    } else if (DiagnosticPrinter::for_standard_error().print(found.diagnostics); found.has_verdicts) {
        if (options.show_checks)
            print_remaining_checks(found.report);
        std::cout << to_table(found.report) << to_text(found.trusted);
    }
    if (options.shows_stats)
        std::cerr << fmt::format("functions: {} verified, {} from the cache\n", found.verified, found.reused);
    return found.status;
}

} // namespace gradus::driver
