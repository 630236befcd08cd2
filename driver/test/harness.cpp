#include "driver/test/harness.h"

#include "driver/failure.h"
#include "driver/test/protocol.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::driver::test {
namespace {

constexpr const char* server_prototypes = R"(
void gradus_test_offer(int, void*);
void* gradus_test_argument(int);
void gradus_test_step(int);
void gradus_test_allocate(void);
void gradus_test_need(void*, const char*);
)";

void add_hooks_to(ir::Block& block, int place, const Linkage& linkage) {
    std::vector<ir::Instruction> hooked;
    const auto add = [&](std::string text, const ir::Location& location) {
        hooked.push_back({ir::Opaque{.text = std::move(text)}, location});
    };
    add(fmt::format("gradus_test_step({})", place),
        block.instructions.empty() ? block.terminator.location : block.instructions.front().location);
    for (ir::Instruction& instruction : block.instructions) {
        const auto* call = std::get_if<ir::Call>(&instruction.node);
        if (call != nullptr && call->callee != nullptr && linkage.may_be_undefined(*call->callee))
            add(fmt::format("gradus_test_need((void*){}, \"{}\")", call->callee->name,
                            call->callee->source_name),
                instruction.location);
        if (std::holds_alternative<ir::Allocate>(instruction.node))
            add("gradus_test_allocate()", instruction.location);
        hooked.push_back(std::move(instruction));
    }
    block.instructions = std::move(hooked);
}

} // namespace

std::string weak_declaration(const std::string& symbol) {
    return fmt::format("__asm__(\".weak {}\");\n", symbol);
}

int Harness::offer(ir::Module& module, const std::string& name) {
    if (symbol_count_ == GRADUS_TEST_MOST_SYMBOLS)
        throw BadInput("the program has too many globals and functions to be tested at once");
    module.declarations +=
        fmt::format("__attribute__((__constructor__(102))) static void gradus_test_offer_{0}(void) "
                    "{{ gradus_test_offer({0}, (void*)&{1}); }}\n",
                    symbol_count_, name);
    return symbol_count_++;
}

void Harness::add_hooks(ir::Module& module, const Linkage& linkage,
                        const std::vector<std::string>& loose_ends) {
    module.declarations += server_prototypes;
    for (const std::string& name : loose_ends)
        module.declarations += weak_declaration(name);
    for (const ir::Variable& variable : module.variables)
        if ((variable.storage == ir::Storage::Global || variable.storage == ir::Storage::Constant) &&
            !variable.is_literal)
            symbols[&variable] = offer(module, variable.name);
    for (ir::Function& function : module.functions) {
        if (!function.body || function.is_lemma || function.is_trusted)
            continue;
        places[&function] = place_count_;
        for (ir::Block& block : function.body->blocks)
            add_hooks_to(block, place_count_++, linkage);
    }
    if (place_count_ > GRADUS_TEST_MOST_PLACES)
        throw BadInput("the program has too many branches to be tested at once");
}

// static void gradus_test_call_0(void) { T a = *(T*)gradus_test_argument(0); ...; function(a, ...); }
void Harness::add_caller(ir::Module& module, const ir::Function& function) {
    const std::string name = fmt::format("gradus_test_call_{}", callers.size());
    const ir::Location& location = function.location;
    ir::Body body;
    ir::Block& block =
        body.blocks.emplace_back(ir::Block{.label = "entry", .terminator = {ir::Return(), location}});
    ir::Call call{.callee = &function,
                  .contract = &function.contract,
                  .first_precondition = static_cast<ir::ObligationId>(module.obligations.size())};
    for (const ir::Variable* parameter : function.contract.parameters) {
        const size_t number = call.arguments.size();
        const std::string local = fmt::format("gradus_test_argument_{}", number);
        const ir::Variable* argument = body.locals.emplace_back(&module.variables.emplace_back(ir::Variable{
            .name = local, .source_name = local, .type = parameter->type, .location = location}));
        block.instructions.push_back(
            {ir::Opaque{argument, fmt::format("*(__typeof__({})*)gradus_test_argument({})", local, number)},
             location});
        call.arguments.push_back(value_of(argument));
    }
    for (const ir::Conjunct& conjunct : function.contract.precondition.conjuncts)
        module.add({ir::ObligationKind::Requires, conjunct.location, name, conjunct.text});
    block.instructions.push_back({std::move(call), location});

    module.functions.push_back({.name = name,
                                .source_name = name,
                                .location = location,
                                .result = module.types.void_type(),
                                .linkage = ir::Function::Linkage::Internal,
                                .escapes = true,
                                .body = std::move(body)});
    module.declarations += fmt::format("static void {}(void);\n", name);
    callers[&function] = offer(module, name);
}

void Harness::add_callback(ir::Module& module, ir::Function& function) {
    if (symbols.contains(&function))
        return;
    function.escapes = true;
    symbols[&function] = offer(module, function.name);
}

} // namespace gradus::driver::test
