#include "driver/command_line/syntax.h"

namespace gradus::driver {
namespace {

void add_test_options(CLI::App& test, Options& options) {
    add_work_options(test, options);
    add_project_option(test, options);
    test.add_option("--function", options.function, "Test only this function, even if it has no annotation")
        ->type_name("NAME");
    add_number(test, "--seed", options.seed, 0, 1e18, "The same seed gives the same inputs (default: 1)");
    add_number(test, "--cases", options.test.cases, 1, 1e9,
               "Call each function this often (default: 500 to 2000)");
    add_number(test, "--timeout", options.test.milliseconds, 1, 1e7,
               "Milliseconds of processor time for one call (default: 200)");
    test.add_flag("--strict", options.strict, "Report every failed check, even one that '?' may excuse");
    test.add_flag("--allow-effects", options.test.allows_effects,
                  "Let the calls change files, start or signal processes, and use the network");
    test.add_option("-o,--output", options.test.folder, "Write reproducers here (default: gradus-failures)")
        ->type_name("FOLDER");
    add_choice(test, "--format", options.format, {{"text", Format::Text}, {"json", Format::Json}},
               "The form of the report (default: text)");
}

void check_test(const Options& options) {
    require_sources(options);
    refuse_program_arguments(options);
    if (std::ranges::any_of(options.inputs.sources,
                            [](const std::string& path) { return path.ends_with(".heyvl"); }))
        throw BadInput("`gradus test` takes C and C0, and not HeyVL");
    if (options.test.folder.empty())
        throw BadInput("--output needs the name of a folder");
}

} // namespace

Syntax test_syntax() {
    return {.command = Command::Test,
            .name = "test",
            .summary = "Call functions on inputs that are generated from their contracts",
            .operands = {"FILE...", "-p DIR [FILE...]"},
            .notes = input_notes,
            .example = "gradus test list.c --function insert --cases 5000",
            .add_options = add_test_options,
            .check = check_test};
}

} // namespace gradus::driver
