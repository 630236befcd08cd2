#include "driver/command_line/syntax.h"

namespace gradus::driver {
namespace {

constexpr const char* fuzz_notes =
    R"(A PATH is a C or C0 program, or a folder of them. Compiler flags and ARGS apply to each.
With no PATH, it takes the shipped corpus and generates programs. It exits with 1 on a finding.)";

void add_fuzz_options(CLI::App& command, Options& options) {
    add_work_options(command, options);
    FuzzOptions& fuzz = options.fuzz;
    add_number(command, "--seed", fuzz.seed, 0, 1e18, "The same seed gives the same cases (default: 1)");
    add_number(command, "--seconds", fuzz.seconds, 0, 1e9,
               "Stop after this time (default: 60, without --cases)");
    add_number(command, "--cases", fuzz.cases, 1, 1e18, "Stop after this many, in all shards together");
    command.add_option("--shard", fuzz.shard, "Take the I-th of N shares of the cases")->type_name("I/N");
    add_number(command, "--native", fuzz.native_percent, 0, 100,
               "Also build this percentage of the mutants (default: 10)");
    command.add_flag("--infer", options.infers, "Also test inference on each mutant that runs");
    add_number(command, "--max-findings", fuzz.max_findings, 1, 1e6,
               "Stop after this many findings (default: 5)");
    command.add_option("--findings", fuzz.findings, "Save them here (default: findings)")
        ->type_name("FOLDER");
    add_choice(command, "--format", options.format, {{"text", Format::Text}, {"json", Format::Json}},
               "The form of the report (default: text)");
    command.add_option("--junit", fuzz.junit, "Also write a JUnit report")->type_name("FILE");
    command.add_option("--replay", fuzz.replay, "Examine a saved finding again")->type_name("FILE.json");
}

void check_fuzz(const Options& options) {
    if (!options.inputs.objects.empty() || options.inputs.links_foreign_code)
        throw BadInput("`gradus fuzz` links nothing but the C library");
    if (options.fuzz.replay && !options.inputs.sources.empty())
        throw BadInput("--replay takes no PATH");
}

} // namespace

Syntax fuzz_syntax() {
    return {.command = Command::Fuzz,
            .name = "fuzz",
            .summary = "Test Gradus itself on mutated and generated programs",
            .operands = {"[PATH...] [-- ARGS]"},
            .notes = fuzz_notes,
            .example = "gradus fuzz --seed 7 --cases 10000 --shard 1/4",
            .add_options = add_fuzz_options,
            .check = check_fuzz};
}

} // namespace gradus::driver
