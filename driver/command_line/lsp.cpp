#include "driver/command_line/syntax.h"

namespace gradus::driver {
namespace {

constexpr const char* lsp_notes =
    R"(An editor starts this command, and speaks the Language Server Protocol on its standard streams.
A file is read with the flags of the nearest compile_commands.json, in a folder above it or in
build/ there, and then with the compiler flags of this command line.)";

void add_lsp_options(CLI::App& command, Options& options) {
    add_work_options(command, options);
    add_project_option(command, options);
    command.add_flag("--strict", options.strict, "Make every remaining check an error");
    add_choice(command, "--marks", options.marks, mark_names(),
               "How lines with a check are marked (default: all)");
    command.add_flag("--stdio")->description("Accepted for the clients that pass it");
    command.add_option("--clientProcessId")->group("");
}

void check_lsp(const Options& options) {
    if (!options.inputs.sources.empty())
        throw BadInput("'lsp' takes no file; the editor opens them");
    refuse_program_arguments(options);
}

} // namespace

Syntax lsp_syntax() {
    return {.command = Command::Lsp,
            .name = "lsp",
            .summary = "Serve an editor with diagnostics, marks, hovers and quick fixes",
            .operands = {"[COMPILER FLAGS]"},
            .notes = lsp_notes,
            .example = "gradus lsp -p build -DNDEBUG",
            .add_options = add_lsp_options,
            .check = check_lsp};
}

} // namespace gradus::driver
