// How each command is written. The parser, `--help`, the manual page and the completions all come from this.
#pragma once

#include "driver/failure.h"
#include "driver/options.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace gradus::driver {

struct Syntax {
    Command command;
    std::string name, summary;
    /// What may follow the options, a form each. Files and compiler flags bypass CLI11, so it cannot say.
    std::vector<std::string> operands;
    std::string notes, example;
    void (*add_options)(CLI::App& command, Options& options);
    /// Throws BadInput for what does not go together.
    void (*check)(const Options& options);
};

inline constexpr const char* overview =
    "Gradus proves what it can of a C program's contracts, and checks the rest at run time.";

Syntax verify_syntax();
Syntax build_syntax();
Syntax run_syntax();
Syntax test_syntax();
Syntax infer_syntax();
Syntax lattice_syntax();
Syntax fuzz_syntax();
Syntax lsp_syntax();
Syntax solve_syntax();
Syntax report_syntax();

/// In the order of `gradus --help`.
std::vector<Syntax> all_commands();

// What several commands share.

inline constexpr const char* input_notes = R"(A FILE is C, C0 (.c0), or something to link (.o, .a, .so).
Compiler flags may stand anywhere: -I -D -U -include -iquote -isystem -std= -O -g -f... -m...
-W... -w -pedantic -pthread -l -L. The default is -O2, but -O0 for `gradus test`.)";

/// `-j` and `--no-cache`.
void add_work_options(CLI::App& command, Options& options);
void add_project_option(CLI::App& command, Options& options);
void add_infer_option(CLI::App& command, Options& options);
/// `--seed` and `--samples`.
void add_sampling_options(CLI::App& command, Options& options);

void require_sources(const Options& options);
void refuse_program_arguments(const Options& options);

template <typename Enum>
void add_choice(CLI::App& app, const std::string& name, Enum& target,
                const std::vector<std::pair<std::string, Enum>>& choices, const std::string& description) {
    const auto choose = [&target, choices](const std::string& chosen) {
        target = std::ranges::find(choices, chosen, &std::pair<std::string, Enum>::first)->second;
    };
    std::string names;
    for (const auto& choice : choices)
        names += (names.empty() ? "" : "|") + choice.first;
    app.add_option_function<std::string>(name, choose, description)
        ->check(CLI::IsMember(choices).description(""))
        ->type_name(names);
}

template <typename Number>
CLI::Option* add_number(CLI::App& app, const char* name, Number& target, double least, double most,
                        const char* description) {
    const auto refuse_out_of_range = [least, most](const std::string& text) {
        double value = 0;
        const bool is_within = CLI::detail::lexical_cast(text, value) && least <= value && value <= most;
        return is_within ? "" : fmt::format("'{}' is not a number from {:.0f} to {:.0f}", text, least, most);
    };
    return app.add_option(name, target, description)->check(refuse_out_of_range)->type_name("N");
}

} // namespace gradus::driver
