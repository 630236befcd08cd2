#include "driver/commands.h"
#include "driver/diagnostic_printer.h"
#include "driver/files.h"
#include "driver/page/counts.h"
#include "driver/page/page.h"
#include "driver/page/ranking.h"
#include "driver/printable.h"
#include "driver/verification.h"
#include "ir/counted.h"
#include "runtime/profile_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

namespace gradus::driver {
namespace {

/// `--profile *.profile` leaves profiles among the sources, and `--profile list.c` a source among the
/// profiles.
void tell_profiles_from_sources(Options& options) {
    Arguments sources;
    for (std::string& name : options.profiles) {
        if (name.ends_with(".c") || name.ends_with(".c0"))
            sources.push_back(std::exchange(name, ""));
        if (name.empty())
            name = GRADUS_DEFAULT_PROFILE;
    }
    for (const std::string& name : options.inputs.sources)
        (name.ends_with(".profile") ? options.profiles : sources).push_back(name);
    options.inputs.sources = std::move(sources);
    if (options.inputs.sources.empty() && !options.project)
        throw BadInput("no C or C0 file was given");
}

std::string title_of(const Options& options) {
    namespace fs = std::filesystem;
    const Arguments& sources = options.inputs.sources;
    return (sources.size() == 1 && !options.project ? fs::path(sources.front()) : fs::current_path())
        .filename();
}

/// The rest is on the page.
void print_errors(const ir::Diagnostics& diagnostics) {
    DiagnosticPrinter printer = DiagnosticPrinter::for_standard_error();
    for (const ir::Diagnostic& diagnostic : diagnostics)
        if (diagnostic.severity == ir::Severity::Error || diagnostic.id == "profile")
            printer.print(diagnostic);
}

void print_totals(const std::string& output, const Verification& found) {
    const Tally all = total(found.report);
    const auto warnings =
        std::ranges::count(found.diagnostics, ir::Severity::Warning, &ir::Diagnostic::severity);
    std::cout << fmt::format("{}: {} proved, {} checked, {}{} failed{}\n", Printable(output).text, all.proved,
                             all.checked, all.tested > 0 ? fmt::format("{} tested, ", all.tested) : "",
                             all.failed, warnings > 0 ? "; " + counted(warnings, "warning") : "");
}

} // namespace

ExitStatus report_command(const Options& given) {
    Options options = given;
    options.wants_plots = true;
    tell_profiles_from_sources(options);

    // What is wrong with these should show before the wait.
    protect_source_file(*options.output);
    OutputFile output(*options.output, named_inputs(options));
    const page::Profile profile = page::read_profiles(options.profiles);

    const Verification found(options);
    ir::Diagnostics diagnostics = found.diagnostics;
    page::Inventory inventory(found.report, found.trusted);
    if (found.has_verdicts && !options.profiles.empty())
        std::ranges::move(add_counts(profile, inventory), std::back_inserter(diagnostics));
    print_errors(diagnostics);
    if (!found.has_verdicts)
        return found.status;

    inventory.join_copies();
    output.commit(page::to_html({title_of(options), found.report, inventory, diagnostics, options.profiles}));
    print_totals(*options.output, found);
    if (!options.profiles.empty())
        std::cout << top_of_ranking(inventory);
    return found.status;
}

} // namespace gradus::driver
