#pragma once

#include "driver/fuzz_options.h"
#include "driver/inputs.h"
#include "driver/lattice_options.h"
#include "driver/lsp/marks.h"
#include "driver/solve_options.h"
#include "driver/test_options.h"

#include <iosfwd>
#include <optional>

namespace gradus::driver {

enum class Command { Verify, Build, Run, Test, Infer, Fuzz, Lattice, Solve, Report, Lsp };
enum class Mode { Gradual, Dynamic, Plain };
enum class Format { Text, Json, Sarif };

struct Options {
    Command command = Command::Verify;
    Inputs inputs;
    unsigned jobs = 1;
    bool uses_cache = true;
    bool shows_progress = false;
    bool infers = false;

    // verify
    std::optional<std::string> project; ///< A build folder, or its compile_commands.json.
    bool strict = false;
    std::optional<std::string> function;
    Format format = Format::Text;
    bool show_checks = false;
    std::optional<std::string> baseline, new_baseline;
    bool print_ir = false;
    bool shows_stats = false;
    uint64_t seed = 1;
    std::optional<uint64_t> samples;
    std::optional<std::string> graphviz;

    // build and run
    Mode mode = Mode::Gradual;
    std::optional<std::string> output;
    bool emit_c = false;
    bool is_profiled = false;
    Arguments program_arguments;

    // report
    Arguments profiles; ///< An empty name stands for the default one.
    bool wants_plots = false;

    // infer
    bool writes = false;

    // lsp
    Marks marks = Marks::All;

    LatticeOptions lattice;
    FuzzOptions fuzz;
    SolveOptions solve;
    TestOptions test;
};

/// `arguments` come without the program's name. Gives nothing if they ask for help or the version, which
/// goes to `out`. Throws BadInput.
std::optional<Options> parse_options(Arguments arguments, std::ostream& out);

} // namespace gradus::driver
