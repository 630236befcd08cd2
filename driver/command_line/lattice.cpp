#include "driver/command_line/syntax.h"

namespace gradus::driver {
namespace {

void add_lattice_options(CLI::App& lattice, Options& options) {
    add_work_options(lattice, options);
    LatticeOptions& chosen = options.lattice;
    add_number(lattice, "--paths", chosen.paths, 1, 10'000, "Sample this many paths (default: 8)");
    add_number(lattice, "--seed", chosen.seed, 0, 1e18, "The same seed gives the same paths (default: 1)");
    add_number(lattice, "--timed", chosen.timed_steps, 0, INT32_MAX,
               "Build and time this many steps of each path (default: 6)");
    add_number(lattice, "--repeat", chosen.repeats, 1, 10'000,
               "Time each build this often, and keep the least (default: 3)");
    add_number(lattice, "--timeout", chosen.timeout, 1, INT32_MAX,
               "Seconds of processor time for one variant or run (default: 60)");
    CLI::Option* size = add_number(lattice, "--size", chosen.size, 0, INT32_MAX,
                                   "Set a macro, or a variable's initial value");
    lattice.add_option("--size-name", chosen.size_name, "What --size sets (default: stress)")
        ->type_name("NAME")
        ->needs(size);
    lattice.add_flag("--no-interpreter", chosen.no_interpreter, "Run only the timed steps");
    CLI::Option* csv =
        lattice.add_option("--csv", chosen.csv, "Write a row for each step")->type_name("FILE");
    CLI::Option* html = lattice.add_option("--html", chosen.html, "Write a page of plots")->type_name("FILE");
    lattice.add_option("--findings", chosen.findings, "Save breaches here (default: lattice-findings)")
        ->type_name("FOLDER");
    CLI::Option* write = lattice.add_option("--write", chosen.variant, "Only write out this variant")
                             ->delimiter(':')
                             ->type_name("PATH:STEP")
                             ->excludes(csv, html);
    lattice.add_option("-o,--output", options.output, "Where --write writes")
        ->type_name("FILE")
        ->needs(write);
}

void check_lattice(const Options& options) {
    require_sources(options);
    if (options.inputs.sources.size() > 1)
        throw BadInput("`gradus lattice` takes one source file");
}

} // namespace

Syntax lattice_syntax() {
    return {.command = Command::Lattice,
            .name = "lattice",
            .summary = "Test and measure the partial specifications of a program",
            .operands = {"FILE [-- ARGS]"},
            .notes = input_notes,
            .example = "gradus lattice list.c --paths 16 --csv list.csv --html list.html -- 100",
            .add_options = add_lattice_options,
            .check = check_lattice};
}

} // namespace gradus::driver
