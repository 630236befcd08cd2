#include "instrument/instrument.h"

#include "instrument/body.h"
#include "instrument/contract.h"
#include "instrument/definitions.h"
#include "instrument/describe.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

/// Gives the caller of `main` the globals. The run time finds constants and ambient memory by itself.
void write_globals(const ir::Module& module, Code& out) {
    Code additions;
    bool has_any = false;
    for (const ir::Variable& variable : module.variables) {
        if (variable.storage == ir::Storage::Global && variable.is_defined_here) {
            additions.line("gradus_add_global(&{}, {});", variable.name, variable.type->size);
            has_any = true;
        }
    }
    if (!has_any)
        return;
    out.open("__attribute__((__constructor__(2), __nodebug__)) static void gradus_add_globals(void)");
    out.append(additions);
    out.close();
}

void write_functions(Context& context, Code& prototypes, Code& bodies) {
    for (const ir::Function& function : context.module.functions) {
        if (!function.body || context.plan.idle_lemmas().contains(&function))
            continue;
        write_body(context, bodies, function);
        if (function.replaces_library)
            bodies.line("GRADUS_REPLACES({});", function.name);
        if (function.is_lemma)
            prototypes.line("{};",
                            function_prototype(function, function.name, contract_parameters(function)));
        const Entries& entries = context.plan.entries(function);
        if (entries.direct != function.name && entries.is_called_unseen)
            write_public_entry(context, bodies, function);
    }
    for (const ir::Function& function : context.module.functions) {
        const std::string& direct = context.plan.entries(function).direct;
        if (direct != function.name)
            prototypes.line("{}{};", is_static(function) ? "" : "GRADUS_HIDDEN ",
                            function_prototype(function, direct, contract_parameters(function)));
        if (context.fallbacks.contains(&function))
            write_fallback(context, bodies, function);
    }
}

std::string write_module(const Unit& unit, const Plan& plan, bool is_alone, bool is_for_debugger) {
    static const ir::ClosedProofs none;
    const bool is_closed = unit.closed != nullptr && is_alone && plan.tracks_ownership();
    Context context{*unit.module, *unit.verdicts, plan, is_closed ? *unit.closed : none,
                    Counters(*unit.module, *unit.verdicts, unit.is_profiled)};
    Code out;
    if (!context.closed.bodies.empty())
        out.add("GRADUS_CLOSED_PROGRAM;");
    Code bodies;
    write_functions(context, out, bodies);
    context.counters.write_declarations(out);
    write_frame_flags(plan.frame_flags(*unit.module), out);
    if (is_for_debugger)
        write_description(*unit.module, plan, out);
    out.add("");
    write_definitions(context, out);
    out.append(bodies);
    if (!plan.tracks_ownership())
        return fmt::format("#include <gradus/runtime.h>\n\n{}\n{}", unit.module->declarations,
                           out.text(is_for_debugger));

    write_globals(*unit.module, out);
    write_statics(*unit.module, out);
    return fmt::format(
        "{}#pragma clang attribute push(__attribute__((__no_sanitize__(\"address\"))), apply_to = function)\n"
        "#include <gradus/runtime.h>\nGRADUS_LEADING_GAPS\n\n{}\n{}#pragma clang attribute pop\n",
        plan.moves_anything() ? "" : "#define GRADUS_NOTHING_MOVES\n", unit.module->declarations,
        out.text(is_for_debugger));
}

std::vector<std::string> compile_flags(std::span<const Unit> units, bool tracks_ownership) {
    std::vector<std::string> flags = {
        // The text is already preprocessed, and is not the user's to be warned about.
        "-undef", "-w", "-Wno-everything", "-fbracket-depth=8192",
        // The optimiser must not assume more than the proofs did.
        "-fwrapv", "-fno-strict-aliasing", "-fno-finite-loops", "-fno-delete-null-pointer-checks",
        "-ftrivial-auto-var-init=zero", "-fmax-type-align=1", "-fno-strict-float-cast-overflow",
        "-fno-builtin-malloc", "-fno-builtin-realloc", "-fno-builtin-free",
        // GRADUS_DESCEND moves the stack pointer a long way.
        "-fno-stack-clash-protection"};
    // C0 cannot tell whether the optimiser has left out an `alloc`, as it may in a plain build.
    if (std::ranges::any_of(units, [](const Unit& each) { return each.module->dialect != ir::Dialect::C0; }))
        flags.emplace_back("-fno-builtin-calloc");
    // Clang then leaves a gap after each global. The pragma keeps it from instrumenting any code.
    if (tracks_ownership)
        flags.insert(flags.end(), {"-Xclang", "-fsanitize=address",
                                   // It then adds no symbol, and lists this module's own objects.
                                   "-Xclang", "-fno-sanitize-address-use-odr-indicator", "-mllvm",
                                   "-asan-use-private-alias"});
    return flags;
}

} // namespace

CheckedProgram instrument(std::span<const Unit> units, bool is_whole_program, bool is_for_debugger) {
    const Plan plan(units, is_whole_program);
    CheckedProgram program{.tracks_ownership = plan.tracks_ownership(),
                           .is_for_debugger = is_for_debugger,
                           .compile_flags = compile_flags(units, plan.tracks_ownership())};
    for (const Unit& unit : units)
        program.sources.push_back(
            write_module(unit, plan, is_whole_program && units.size() == 1, is_for_debugger));
    return program;
}

} // namespace gradus::instrument
