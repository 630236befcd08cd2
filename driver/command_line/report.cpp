#include "driver/command_line/syntax.h"

namespace gradus::driver {
namespace {

void add_report_options(CLI::App& report, Options& options) {
    add_work_options(report, options);
    add_project_option(report, options);
    report.add_option("-o,--output", options.output, "The page to write")->type_name("FILE");
    report
        .add_option_function<std::string>(
            "--profile", [&options](const std::string& file) { options.profiles.push_back(file); },
            "Rank the checks by a run of a --profile build (default: gradus.profile); may be repeated")
        ->expected(0, 1)
        ->trigger_on_parse()
        ->type_name("[FILE]");
    add_infer_option(report, options);
    add_sampling_options(report, options);
}

void check_report(const Options& options) {
    if (!options.output)
        throw BadInput("name the page with -o FILE");
}

} // namespace

Syntax report_syntax() {
    return {.command = Command::Report,
            .name = "report",
            .summary = "Write an HTML page of what is proved, checked, failed and trusted",
            .operands = {"FILE... -o OUT.html [-- ARGS]", "-p DIR [FILE...] -o OUT.html"},
            .notes = input_notes,
            .example = "gradus report list.c --profile gradus.profile -o list.html",
            .add_options = add_report_options,
            .check = check_report};
}

} // namespace gradus::driver
