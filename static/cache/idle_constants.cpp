#include "static/cache/idle_constants.h"

#include "ir/queries.h"
#include "ir/walker.h"

#include <unordered_map>

namespace gradus::verifier {
namespace {

/// Counts how often each variable is named.
class Mentions : public ir::Walker<Mentions> {
public:
    [[nodiscard]] size_t of(const ir::Variable* variable) const {
        const auto found = counts_.find(variable);
        return found != counts_.end() ? found->second : 0;
    }

    void number(uint64_t) {}
    void text(std::string_view) {}

    using Walker::walk;

    void walk(const ir::Variable* variable) { ++counts_[variable]; }
    void walk(const ir::Clause* clause) { walk_if_present(clause); }
    void walk(const ir::Loop* loop) { walk_if_present(loop); }
    void walk(const ir::Contract* contract) {
        if (contract != nullptr)
            add(contract->precondition, contract->postcondition, contract->measure);
    }
    // These name no local.
    void walk(const ir::Type*) {}
    void walk(const ir::Field*) {}
    void walk(const ir::Function*) {}
    void walk(const ir::Predicate*) {}
    void walk(const ir::SpecFunction*) {}
    void walk(const ir::Location&) {}

    void walk(const ir::BeginLifetime&) {}

private:
    std::unordered_map<const ir::Variable*, size_t> counts_;
};

bool is_literal(const ir::Expr& expression) {
    return expression->type->kind == ir::Type::Kind::Integer &&
           !contains(*expression, [](const ir::Expression& part) {
               return std::holds_alternative<ir::Expression::Read>(part.node) || !part.type->is_integral();
           });
}

/// The positions of the integer arguments that the callee's contract does not look at.
std::vector<size_t> ignored_arguments(const ir::Call& call) {
    const ir::Contract& contract = contract_of(call);
    // What the library writes may be known beyond its contract.
    if (call.callee != nullptr && call.callee->is_library &&
        (call.interceptor ? call.interceptor->writes_memory : owns_anything(contract.precondition.formula)))
        return {};
    Mentions named;
    named.add(call.contract, call.interceptor);
    std::vector<size_t> ignored;
    for (size_t i = 0; i < call.arguments.size(); ++i)
        if (call.arguments[i]->type->kind == ir::Type::Kind::Integer &&
            (i >= contract.parameters.size() || named.of(contract.parameters[i]) == 0))
            ignored.push_back(i);
    return ignored;
}

/// The register that the instruction sets to a constant, if it does.
const ir::Variable* set_to_literal(const ir::Instruction& instruction) {
    const auto* assign = std::get_if<ir::Assign>(&instruction.node);
    const ir::Variable* variable = assign != nullptr ? variable_in(*assign->target) : nullptr;
    const bool is_register = variable != nullptr && variable->storage == ir::Storage::Register;
    return is_register && is_literal(assign->value) ? variable : nullptr;
}

void blank(ir::Expr& expression) {
    expression = make_expr(expression->type, ir::Expression::Verbatim());
}

} // namespace

std::optional<ir::Body> without_idle_constants(const ir::Body& body) {
    std::optional<ir::Body> result;
    const auto copy_of = [&](size_t block, size_t index) -> auto& {
        if (!result)
            result = body;
        return result->blocks[block].instructions[index].node;
    };

    Mentions idle;
    std::vector<std::tuple<size_t, size_t, const ir::Variable*>> settings;
    for (size_t block = 0; block < body.blocks.size(); ++block) {
        const std::vector<ir::Instruction>& instructions = body.blocks[block].instructions;
        for (size_t index = 0; index < instructions.size(); ++index) {
            if (const ir::Variable* variable = set_to_literal(instructions[index])) {
                idle.add(variable);
                settings.emplace_back(block, index, variable);
            } else if (const auto* call = std::get_if<ir::Call>(&instructions[index].node)) {
                for (const size_t i : ignored_arguments(*call)) {
                    idle.add(call->arguments[i]);
                    if (is_literal(call->arguments[i]))
                        blank(std::get<ir::Call>(copy_of(block, index)).arguments[i]);
                }
            }
        }
    }
    if (settings.empty())
        return result;

    Mentions all;
    all.add(body.blocks);
    for (const auto& [block, index, variable] : settings)
        if (all.of(variable) == idle.of(variable))
            blank(std::get<ir::Assign>(copy_of(block, index)).value);
    return result;
}

} // namespace gradus::verifier
