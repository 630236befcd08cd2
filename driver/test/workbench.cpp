#include "driver/test/workbench.h"

#include "driver/build_plan.h"
#include "frontend/frontend.h"
#include "pbt/inputs/generator.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::driver::test {
namespace {

/// A whole program does more than one function.
constexpr unsigned patience_with_main = 10;

/// The types of the function pointers that the parameters and the globals may lead to.
std::vector<const ir::Type*> callback_types(const ir::Module& module, const ir::Function& function) {
    std::vector<const ir::Type*> pending, found;
    for (const ir::Variable* parameter : function.contract.parameters)
        pending.push_back(parameter->type);
    for (const ir::Variable& variable : module.variables)
        if (variable.storage == ir::Storage::Global)
            pending.push_back(variable.type);
    for (std::set<const ir::Type*> seen = {nullptr}; !pending.empty();) {
        const ir::Type* type = pending.back();
        pending.pop_back();
        if (!seen.insert(type).second)
            continue;
        if (type->is_pointer() && type->element->kind == ir::Type::Kind::Function)
            found.push_back(type);
        pending.push_back(type->element);
        std::ranges::transform(type->fields, std::back_inserter(pending), &ir::Field::type);
    }
    return found;
}

} // namespace

Workbench::Workbench(const Options& options, ir::Diagnostics& diagnostics) : options(options) {
    const std::vector<Source> chosen = list_sources(options, diagnostics);
    std::vector<Source> sources = chosen;
    if (options.project && !options.inputs.sources.empty() && !has_error(diagnostics)) {
        Options whole = options;
        whole.inputs.sources.clear();
        ir::Diagnostics of_other_files;
        std::ranges::copy_if(list_sources(whole, of_other_files), std::back_inserter(sources),
                             [&](const Source& each) { return std::ranges::count(chosen, each) == 0; });
    }
    for (size_t index = 0; index < sources.size(); ++index) {
        ir::Diagnostics of_other_file;
        const bool is_wanted = index < chosen.size();
        if (auto module = frontend::read_module(sources[index].path, sources[index].flags, texts,
                                                is_wanted ? diagnostics : of_other_file)) {
            files.push_back({sources[index], std::move(module)});
            is_chosen.push_back(is_wanted);
        }
    }
    linkage.emplace(files, options.inputs.links_foreign_code);
}

Target Workbench::target(size_t file, const ir::Function& function) const {
    const ir::Module& module = *files[file].module;
    Target target{file, &function};
    pbt::inputs::Premises& premises = target.premises.emplace(module, function);
    const std::vector<const ir::Type*> wanted = callback_types(module, function);
    for (const ir::Function& each : module.functions)
        if (each.body && !each.is_lemma && !each.is_in_system_header && &each != &function &&
            each.source_name != "main" && each.linkage != ir::Function::Linkage::InlineOnly &&
            std::ranges::any_of(wanted, [&](const ir::Type* type) { return pbt::inputs::fits(each, *type); }))
            premises.callbacks.push_back(&each);
    target.hindrance = hindrance(premises);
    if (const std::string object = linkage->undefined_object(function); !object.empty())
        target.hindrance = fmt::format("it uses '{}', which none of the files defines", object);
    if (!premises.is_precise())
        target.shared_state = linkage->shared_state(function);
    return target;
}

unsigned Workbench::time_limit(const Target& target) const {
    return options.test.milliseconds * (target.premises->is_main() ? patience_with_main : 1);
}

void build_for_testing(Inputs inputs, const std::vector<const ir::Module*>& modules,
                       const std::filesystem::path& executable, const TestOptions& options, unsigned jobs) {
    std::deque<ir::Verdicts> nothing_proved;
    std::vector<instrument::Unit> units;
    inputs.sources.clear();
    for (const ir::Module* module : modules) {
        inputs.sources.push_back(module->file->path);
        units.push_back({module, &nothing_proved.emplace_back(ir::nothing_proved(*module))});
    }
    inputs.generated_flags.front() = "-O0";
    if (!options.allows_effects)
        inputs.link_arguments.emplace_back("-Wl,--undefined=gradus_test_forbid_forks");
    inputs.link_arguments.push_back(runtime_folder() / "libgradus_test_server.a");
    build_executable(checked_plan(inputs, units), executable, jobs);
}

void Workbench::build_program(const std::set<size_t>& members,
                              const std::filesystem::path& executable) const {
    Inputs inputs = options.inputs;
    std::vector<const ir::Module*> modules;
    for (const size_t file : members) {
        modules.push_back(files[file].module.get());
        std::ranges::copy_if(files[file].source.flags, std::back_inserter(inputs.generated_flags),
                             [](const std::string& flag) { return flag.starts_with("-m"); });
    }
    inputs.links_foreign_code = true;
    append(inputs.link_arguments, {"-Wl,--wrap=main", "-lm"});
    build_for_testing(inputs, modules, executable, options.test, options.jobs);
}

/// Files share a program unless they define the same symbol, as those with a `main` each do.
void Workbench::build(std::vector<Target>& targets) {
    std::vector<std::set<size_t>> programs;
    std::map<size_t, size_t> program_of;
    std::set<size_t> hooked;
    for (const Target& target : targets) {
        if (!target.hindrance.empty() || program_of.contains(target.file))
            continue;
        const std::vector<size_t> needed = linkage->closure(target.file);
        const auto with_needed = [&](std::set<size_t> members) {
            members.insert(needed.begin(), needed.end());
            return members;
        };
        auto program = std::ranges::find_if(
            programs, [&](const auto& each) { return linkage->can_link(with_needed(each)); });
        if (program == programs.end())
            program = programs.emplace(program);
        *program = with_needed(*program);
        program_of[target.file] = program - programs.begin();
        hooked = with_needed(hooked);
    }
    for (const size_t file : hooked)
        harness.add_hooks(*files[file].module, *linkage, linkage->loose_ends(file));
    for (Target& target : targets) {
        if (!target.hindrance.empty())
            continue;
        ir::Module& module = *files[target.file].module;
        for (ir::Function& each : module.functions)
            if (std::ranges::count(target.premises->callbacks, &each) > 0)
                harness.add_callback(module, each);
        if (!harness.callers.contains(target.function))
            harness.add_caller(module, *target.function);
        target.executable = folder_.path() / std::to_string(program_of.at(target.file));
    }
    for (size_t program = 0; program < programs.size(); ++program)
        build_program(programs[program], folder_.path() / std::to_string(program));
}

} // namespace gradus::driver::test
