#include "driver/build_plan.h"

#include "driver/files.h"
#include "frontend/frontend.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::driver {
namespace {

Compilation plain_c0(const std::string& path, Arguments flags) {
    const ir::SourceFile file{.path = path, .text = without_byte_order_mark(read_file(path))};
    append(flags, {"-fwrapv", "-w"});
    return {.source = path, .text = frontend::c0_as_plain_c(file), .flags = std::move(flags)};
}

bool defines_main(const instrument::Unit& unit) {
    return std::ranges::any_of(unit.module->functions, [](const ir::Function& function) {
        return function.body && function.source_name == "main";
    });
}

Arguments compile_flags(const instrument::CheckedProgram& program) {
    Arguments flags = program.compile_flags;
    flags.push_back("-fpass-plugin=" + (runtime_folder() / "libgradus_plugin.so").string());
    return flags;
}

Arguments link_flags(const instrument::CheckedProgram& program) {
    return runtime_link_flags(program.tracks_ownership ? RuntimeForm::Static : RuntimeForm::Untracked);
}

/// For whoever compiles the output of --emit-c.
std::string flags_comment(const instrument::CheckedProgram& program) {
    return fmt::format("/* Compiler flags: {} */\n/* Linker flags: {} */\n",
                       fmt::join(generated_flags(program), " "), fmt::join(link_flags(program), " "));
}

} // namespace

Arguments generated_flags(const instrument::CheckedProgram& program) {
    Arguments flags = {"-I", runtime_folder() / "include"};
    append(flags, compile_flags(program));
    // Columns would be those of the generated text, and the plug-in needs each variable declared once.
    if (program.is_for_debugger)
        append(flags, {"-gno-column-info", "-Xclang", "-fexperimental-assignment-tracking=disabled"});
    return flags;
}

BuildPlan plain_plan(const Inputs& inputs) {
    BuildPlan plan{.link_arguments = inputs.link_arguments};
    append(plan.link_arguments, runtime_link_flags(RuntimeForm::None));
    for (const std::string& path : inputs.sources)
        plan.compilations.push_back(path.ends_with(".c0")
                                        ? plain_c0(path, inputs.source_flags)
                                        : Compilation{.source = path, .flags = inputs.source_flags});
    return plan;
}

BuildPlan checked_plan(const Inputs& inputs, std::span<const Unit> units, bool is_profiled) {
    std::vector<instrument::Unit> instrumented;
    for (const Unit& unit : units)
        instrumented.push_back({unit.module.get(), &unit.verdicts, &unit.closed, is_profiled});
    return checked_plan(inputs, instrumented);
}

BuildPlan checked_plan(const Inputs& inputs, const std::vector<instrument::Unit>& units) {
    const bool is_whole_program = !inputs.links_foreign_code && std::ranges::any_of(units, defines_main);
    const bool is_for_debugger = std::ranges::any_of(
        inputs.generated_flags, [](const std::string& flag) { return flag.starts_with("-g"); });
    const instrument::CheckedProgram program =
        instrument::instrument(units, is_whole_program, is_for_debugger);

    Arguments flags = inputs.generated_flags;
    append(flags, generated_flags(program));

    BuildPlan plan{.link_arguments = inputs.link_arguments, .is_generated = true};
    append(plan.link_arguments, link_flags(program));
    for (size_t index = 0; index < units.size(); ++index)
        plan.compilations.push_back({.source = inputs.sources[index],
                                     .text = flags_comment(program) + program.sources[index],
                                     .flags = flags});
    return plan;
}

} // namespace gradus::driver
