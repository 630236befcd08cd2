#include "driver/command_line/syntax.h"

namespace gradus::driver {
namespace {

void add_verify_options(CLI::App& verify, Options& options) {
    add_work_options(verify, options);
    add_project_option(verify, options);
    verify.add_flag("--strict", options.strict, "Make every remaining check an error");
    add_infer_option(verify, options);
    verify.add_option("--function", options.function, "Verify and report only this function")
        ->type_name("NAME");
    add_choice(verify, "--format", options.format,
               {{"text", Format::Text}, {"json", Format::Json}, {"sarif", Format::Sarif}},
               "The form of the report (default: text)");
    verify.add_option("-o,--output", options.output, "Write the JSON or SARIF here, and print the text")
        ->type_name("FILE");
    verify.add_option("--baseline", options.baseline, "Fail if what it has as proved no longer is")
        ->type_name("FILE");
    verify.add_option("--write-baseline", options.new_baseline, "Record what is proved")->type_name("FILE");
    verify.add_flag("--show-checks", options.show_checks, "List each remaining check with its source line");
    verify
        .add_option("--counterexamples", options.test.counterexamples,
                    "Write a program that replays each error")
        ->type_name("FOLDER");
    verify.add_flag("--print-ir", options.print_ir, "Print the intermediate representation first");
    verify.add_flag("--stats", options.shows_stats, "Say how many functions came from the cache");
    add_sampling_options(verify, options);
    verify.add_option("--graphviz", options.graphviz, "Write the networks of each passert")
        ->type_name("FILE");
}

void check_verify(const Options& options) {
    require_sources(options);
    if (options.print_ir && options.format != Format::Text)
        throw BadInput("--print-ir does not go with --format json or sarif");
    if (options.output && options.format == Format::Text)
        throw BadInput("-o needs --format json or sarif; `gradus build` makes executables");
}

} // namespace

Syntax verify_syntax() {
    return {.command = Command::Verify,
            .name = "verify",
            .summary = "Prove what can be proved, and report what stays checked",
            .operands = {"FILE... [-- ARGS]", "-p DIR [FILE...]"},
            .notes = input_notes,
            .example = "gradus verify -Iinclude --show-checks list.c",
            .add_options = add_verify_options,
            .check = check_verify};
}

} // namespace gradus::driver
