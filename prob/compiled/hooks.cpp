#include "prob/compiled/hooks.h"

#include "ir/chance.h"
#include "ir/print.h"
#include "prob/comparisons.h"
#include "prob/compiled/protocol.h"
#include "prob/compiled/sources.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::prob {
namespace {

constexpr const char* hook_prototypes = R"(
void gradus_sample_choice(void);
void gradus_sample_before_draw(unsigned);
void gradus_sample_after_draw(unsigned, double);
int gradus_sample_reach(unsigned);
void gradus_sample_measure(unsigned, double);
void gradus_sample_observe(int, unsigned, ...);
void* gradus_sample_source(void*);
)";

/// Whether its arguments and its result are passed in registers.
bool can_be_forwarded(const ir::Function& source) {
    const auto is_word = [](const ir::Type& type) { return type.is_scalar() && type.size <= 8; };
    const std::vector<const ir::Variable*>& parameters = source.contract.parameters;
    return !source.is_variadic && is_word(*source.result) && !source.result->is_pointer() &&
           parameters.size() <= 6 &&
           std::ranges::all_of(parameters, [&](const ir::Variable* each) { return is_word(*each->type); });
}

class HookWriter {
public:
    HookWriter(const Program& program, Hooks& hooks, ir::Module& module, ir::Body& body)
        : program_(program), hooks_(hooks), module_(module), body_(body) {}

    void rewrite() {
        for (ir::Block& block : body_.blocks) {
            for (const ir::Instruction& instruction : block.instructions)
                rewrite(instruction);
            block.instructions = std::exchange(written_, {});
        }
    }

private:
    void rewrite(const ir::Instruction& instruction) {
        location_ = instruction.location;
        const auto* call = std::get_if<ir::Call>(&instruction.node);
        if (const auto* passert = std::get_if<ir::Passert>(&instruction.node))
            write_claim(*passert);
        else if (call != nullptr && call->callee != nullptr &&
                 (program_.is_source(*call->callee) || law_of(*call->callee)))
            write_draw(*call);
        else
            written_.push_back(instruction);
    }

    void write(auto node) { written_.push_back({std::move(node), location_}); }

    const ir::Variable* new_variable(const ir::Type* type, bool is_ghost = false) {
        const std::string name = fmt::format("gradus_sampled_{}", body_.locals.size());
        return body_.locals.emplace_back(&module_.variables.emplace_back(ir::Variable{
            .name = name, .source_name = name, .type = type, .location = location_, .is_ghost = is_ghost}));
    }

    void write_draw(ir::Call call) {
        const size_t site = hooks_.sites.size();
        hooks_.sites.push_back({call.callee->source_name, location_});
        if (call.result == nullptr)
            call.result = new_variable(call.callee->result);
        if (program_.is_source(*call.callee)) {
            write(forwarded(call));
        } else {
            write(ir::Opaque{.text = law_of(*call.callee) == ir::Law::Choice
                                         ? "gradus_sample_choice()"
                                         : fmt::format("gradus_sample_before_draw({})", site)});
            write(call);
        }
        write(ir::Opaque{.text = fmt::format("gradus_sample_after_draw({}, $0)", site),
                         .operands = {value_of(call.result)}});
    }

    ir::Opaque forwarded(const ir::Call& call) {
        const ir::Type* pointer = module_.types.pointer_to(module_.types.void_type());
        ir::Opaque forward{.result = call.result,
                           .operands = {make_expr(pointer, ir::Expression::FunctionAddress{call.callee})},
                           .writes_memory = true};
        std::vector<std::string> arguments;
        for (const ir::Expr& argument : call.arguments) {
            arguments.push_back(fmt::format("${}", forward.operands.size()));
            forward.operands.emplace_back(argument);
        }
        forward.text =
            fmt::format("((__typeof__($0))gradus_sample_source((void*)$0))({})", fmt::join(arguments, ", "));
        return forward;
    }

    // is_first = gradus_sample_reach(claim); holds = is_first && condition
    // if (is_first) gradus_sample_observe(holds, ...)
    void write_claim(const ir::Passert& passert) {
        const size_t claim = program_.number_of(passert);
        const ir::Type* boolean = module_.types.boolean();
        const ir::Variable* is_first = new_variable(boolean);
        const ir::Variable* holds = new_variable(boolean, true);
        write(ir::Opaque{.result = is_first, .text = fmt::format("gradus_sample_reach({})", claim)});
        write(ir::GhostAssign{holds,
                              make_expr(boolean, ir::Expression::Binary{ir::BinaryOp::And, value_of(is_first),
                                                                        passert.condition}),
                              passert.obligation, passert.leans_on_precondition});
        if (hooks_.measures)
            write_measures(passert, value_of(is_first));

        const std::vector<ir::Expr> variables = shown_variables(passert);
        ir::Opaque observe{.text = fmt::format("if ($0) gradus_sample_observe($1, {}", variables.size()),
                           .operands = {value_of(is_first), value_of(holds)}};
        hooks_.shown[claim].clear();
        for (const ir::Expr& variable : variables) {
            hooks_.shown[claim].push_back(to_string(*variable));
            observe.text += fmt::format(", (double)${}", observe.operands.size());
            observe.operands.emplace_back(variable);
        }
        observe.text += ")";
        write(std::move(observe));
    }

    void write_measures(const ir::Passert& passert, const ir::Expr& is_first) {
        static_assert(most_comparisons * measures_per_comparison == GRADUS_KEPT_MEASURES);
        for (size_t number = 0; const ir::Expr& measure : measures_of(passert)) {
            const ir::Variable* value = new_variable(measure->type, true);
            write(ir::GhostAssign{value, measure_if(is_first, measure), passert.obligation,
                                  passert.leans_on_precondition});
            write(ir::Opaque{.text = fmt::format("if ($0) gradus_sample_measure({}, $1)", number++),
                             .operands = {is_first, value_of(value)}});
        }
    }

    const Program& program_;
    Hooks& hooks_;
    ir::Module& module_;
    ir::Body& body_;
    std::vector<ir::Instruction> written_;
    ir::Location location_;
};

void note_draws_by(ir::Function& function, const Program& program, Hooks& hooks) {
    const bool is_source = program.is_source(function);
    if (function.escapes && (is_source || function.source_name == to_string(ir::Law::Choice)))
        throw CannotSample(fmt::format("the address of '{}' is taken", function.source_name));
    if (is_source && !can_be_forwarded(function))
        throw CannotSample(
            fmt::format("the source '{}' must return a number, and take at most 6 numbers or pointers",
                        function.source_name));
    if (is_source)
        vet_source(program, function);
    hooks.sees_all_draws &= !function.escapes || !function.source_name.starts_with("gr_");
    hooks.has_sources |= is_source;
    function.escapes |= is_source;
}

} // namespace

Hooks add_hooks(const Program& program, bool measures) {
    Hooks hooks{.measures = measures};
    hooks.shown.resize(program.claims().size());
    for (const Unit& unit : program.units())
        for (ir::Function& function : unit.module->functions)
            note_draws_by(function, program, hooks);
    for (const Unit& unit : program.units()) {
        unit.module->declarations += hook_prototypes;
        for (ir::Function& function : unit.module->functions)
            if (function.body)
                HookWriter(program, hooks, *unit.module, *function.body).rewrite();
    }
    return hooks;
}

std::vector<Hooks::DrawSite> unmarked_randomness(const Program& program) {
    static constexpr std::array generators = {"rand",    "rand_r",  "random",    "drand48",    "erand48",
                                              "lrand48", "mrand48", "getrandom", "getentropy", "arc4random"};
    std::vector<Hooks::DrawSite> found;
    std::vector<const ir::Function*> pending(program.entries().begin(), program.entries().end());
    std::set<const ir::Function*> seen(pending.begin(), pending.end());
    while (!pending.empty()) {
        const ir::Function& caller = *pending.back();
        pending.pop_back();
        for_each_instruction(caller, [&](const ir::Instruction& instruction) {
            const auto* call = std::get_if<ir::Call>(&instruction.node);
            if (call == nullptr || call->callee == nullptr || program.is_source(*call->callee))
                return;
            const ir::Function& callee = program.definition_of(*call->callee);
            if (!seen.insert(&callee).second)
                return;
            pending.push_back(&callee);
            if (!callee.body && std::ranges::find(generators, callee.source_name) != generators.end())
                found.push_back({callee.source_name, instruction.location});
        });
    }
    return found;
}

} // namespace gradus::prob
