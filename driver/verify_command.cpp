#include "driver/baseline.h"
#include "driver/commands.h"
#include "driver/diagnostic_printer.h"
#include "driver/files.h"
#include "driver/report_json.h"
#include "driver/test/counterexamples.h"

#include <fmt/core.h>

#include <iostream>
#include <sstream>

namespace gradus::driver {
namespace {

/// Compares with one baseline, and records in another or the same if nothing is wrong.
void use_baselines(const Options& options, Verification& found) try {
    if (options.baseline) {
        const ir::Diagnostics losses = find_regressions(read_baseline(*options.baseline), found, options);
        found.diagnostics.insert(found.diagnostics.end(), losses.begin(), losses.end());
        if (has_error(losses))
            found.status = std::max(found.status, ExitStatus::Rejected);
    }
    if (!options.new_baseline)
        return;
    const std::filesystem::path path = *options.new_baseline;
    if (found.status != ExitStatus::Accepted) {
        found.diagnostics.push_back(
            {.severity = ir::Severity::Warning,
             .id = "baseline",
             .message = fmt::format("'{}' is not written, since there are errors", path.string())});
        return;
    }
    Baseline baseline = is_regular_file(path) && !is_empty(path)
                            ? read_baseline(path)
                            : Baseline{.folder = absolute(path).parent_path()};
    update(baseline, found, options);
    OutputFile(path, named_inputs(options)).commit(to_text(baseline));
} catch (const BadInput& error) {
    found.diagnostics.push_back({.id = "input", .message = error.what()});
    found.status = ExitStatus::BadInput;
}

void print_text(const Options& options, const Verification& found) {
    DiagnosticPrinter::for_standard_error().print(found.diagnostics);
    if (!found.has_verdicts)
        return;
    if (options.show_checks) {
        auto printer = DiagnosticPrinter::for_standard_output();
        for (const ir::Obligation* check : remaining_checks(found.report))
            printer.print_remaining_check(*check);
    }
    std::cout << to_table(found.report) << to_text(found.trusted);
}

void print_for_programs(std::ostream& out, const Options& options, const Verification& found) {
    if (options.format == Format::Sarif)
        print_sarif(out, found, options.show_checks);
    else
        print_json(out, found);
}

} // namespace

ExitStatus verify_command(const Options& options) {
    for (const std::optional<std::string>& output : {options.output, options.new_baseline})
        if (output)
            protect_source_file(*output);
    Verification found(options);
    if (options.test.counterexamples && found.status == ExitStatus::Rejected)
        write_counterexamples(options, found.diagnostics);
    use_baselines(options, found);

    if (options.format == Format::Text || options.output)
        print_text(options, found);
    else
        print_for_programs(std::cout, options, found);
    if (options.output) {
        Arguments inputs = named_inputs(options);
        for (const std::optional<std::string>& baseline : {options.baseline, options.new_baseline})
            if (baseline)
                inputs.push_back(*baseline);
        std::ostringstream text;
        print_for_programs(text, options, found);
        OutputFile(*options.output, inputs).commit(text.view());
    }
    if (options.shows_stats)
        std::cerr << fmt::format("functions: {} verified, {} from the cache\n", found.verified, found.reused);
    return found.status;
}

} // namespace gradus::driver
