#include "driver/command_line/syntax.h"

namespace gradus::driver {
namespace {

void add_infer_options(CLI::App& command, Options& options) {
    add_work_options(command, options);
    command.add_flag("--write", options.writes, "Add them to the files");
}

void check_infer(const Options& options) {
    require_sources(options);
    refuse_program_arguments(options);
}

} // namespace

Syntax infer_syntax() {
    return {.command = Command::Infer,
            .name = "infer",
            .summary = "Propose annotations that remove checks, as a diff",
            .operands = {"FILE..."},
            .notes = input_notes,
            .example = "gradus infer --write list.c",
            .add_options = add_infer_options,
            .check = check_infer};
}

} // namespace gradus::driver
