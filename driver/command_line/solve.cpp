#include "driver/command_line/syntax.h"

namespace gradus::driver {
namespace {

constexpr const char* solve_notes =
    R"(FILE is SMT-LIB (Horn clauses, where a head may have `or`) or a SyGuS invariant problem.
It prints sat and a solution (exit status 0), unsat and instances that contradict each other (1), or unknown (1).)";

void add_solve_options(CLI::App& command, Options& options) {
    using Engine = SolveOptions::Engine;
    SolveOptions& solve = options.solve;
    command.allow_extras(false);
    command.add_option("FILE", solve.file, "The problem")->required()->type_name("");
    add_number(command, "--timeout", solve.timeout, 0, 1e9, "Give up after this many seconds (default: 60)");
    add_number(command, "--work", solve.work, 0, 1e18, "Or after this much work by each engine");
    add_choice(command, "--engine", solve.engine,
               {{"all", Engine::All},
                {"synthesis", Engine::Synthesis},
                {"learner", Engine::Learner},
                {"spacer", Engine::Spacer}},
               "Which to run (default: all)");
    add_choice(command, "--enumerate", solve.decimates, {{"decimation", true}, {"sat", false}},
               "How candidates are found (default: decimation)");
    add_number(command, "--candidates", solve.candidates, 1, 1000,
               "Try this many in each round (default: 2)");
    add_number(command, "--seed", solve.seed, 0, 1e18,
               "With one engine, the same seed gives the same answer (default: 1)");
}

void check_solve(const Options& options) {
    if (!options.program_arguments.empty() || !options.inputs.sources.empty())
        throw BadInput("`gradus solve` takes one file, and nothing after '--'");
}

} // namespace

Syntax solve_syntax() {
    return {.command = Command::Solve,
            .name = "solve",
            .summary = "Find predicates that satisfy a set of clauses",
            .operands = {"FILE"},
            .notes = solve_notes,
            .example = "gradus solve --timeout 10 loop.sl",
            .add_options = add_solve_options,
            .check = check_solve};
}

} // namespace gradus::driver
