#include "static/context.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// A variable holds a longer sum as one summand, or a row of additions would take quadratic time.
constexpr size_t long_sum_limit = 48;
/// In chunks looked at, or their like.
constexpr uint64_t effort_per_question = 20;
constexpr uint64_t error_effort_limit = 400'000;
constexpr uint64_t check_effort_limit = 40'000;

} // namespace

Interval range_of(const ir::Type& type) {
    if (type.kind == ir::Type::Kind::Exact)
        return {};
    return type.is_pointer() ? Interval::of_width(64, true) : Interval::of_width(type.bits, type.is_signed);
}

Context::Context(const ModuleFacts& module_facts)
    : facts(module_facts),
      state{.path = Path(arena), .is_imprecise = terms.truth(false), .is_doomed = terms.truth(false)} {}

void Context::assume(Term fact, Fact::Kind kind) {
    // What a doomed run would go on to do is not defined, so nothing may make its path infeasible.
    state.path.add(kind, fact || state.is_doomed);
}

void Context::defer(Term premise, Deferred deferred) {
    state.path.defer(premise && !state.is_doomed, std::move(deferred));
}

Finding Context::find(Term condition, Depth depth) {
    spend(effort_per_question);
    return prover.find(state.path, condition, stakes(), depth);
}

Finding Context::insist(const Path& path, Term condition, Stakes stakes) {
    const bool used_solver = std::exchange(prover.uses_solver, true);
    const bool was_thorough = std::exchange(prover.is_thorough, true);
    Finding finding = prover.find(path, condition, stakes);
    prover.uses_solver = used_solver;
    prover.is_thorough = was_thorough;
    return finding;
}

Stakes Context::stakes() const {
    return state.is_imprecise.is_true() || state.path.is_approximate() ? Stakes::Check : Stakes::Error;
}

bool Context::has_spent_effort() const {
    return !prover.uses_solver || effort_.at(static_cast<size_t>(stakes())) >=
                                      (stakes() == Stakes::Error ? error_effort_limit : check_effort_limit);
}

void Context::mark_approximate() {
    if (!state.path.is_approximate())
        assume(!terms.flag(approximate));
}

Value Context::unknown(const ir::Type& type, smt::SymbolTraits traits) {
    if (!is_modelled(type))
        return {.contents = contents.unknown(traits)};
    traits.is_address = type.is_pointer();
    return {terms.symbol(range_of(type), traits)};
}

uint32_t Context::slot(const void* owner) {
    return slots_.try_emplace(owner, slots_.size()).first->second;
}

Value Context::value_of(const ir::Variable& variable) {
    if (const Value* known = state.variables.find(slot(&variable)))
        return *known;
    const Value value = unknown(*variable.type);
    assign(variable, value);
    return value;
}

void Context::assign(const ir::Variable& variable, const Value& value) {
    if (variable.storage == ir::Storage::PrivateStatic &&
        std::ranges::find(static_locals_, &variable) == static_locals_.end())
        static_locals_.push_back(&variable);
    Value kept = value;
    if (!value.term.is_null() && value.term->op == smt::Op::Sum &&
        value.term->operands.size() > long_sum_limit) {
        kept.term = seal(value.term);
        state.path.bound(kept.term, state.path.bounds(value.term));
    }
    state.variables.set(slot(&variable), kept);
}

void Context::forget(std::span<const ir::Variable* const> variables) {
    for (const ir::Variable* variable : variables)
        if (state.variables.find(slot(variable)) != nullptr)
            state.variables.set(slot(variable), unknown(*variable->type));
}

void Context::forget_static_locals() {
    forget(static_locals_);
}

Tenure Context::checked_tenure(Permission permission) {
    return {.permission = is_sole_owner ? Permission::Own : permission,
            .is_exclusive = false,
            .since = tick(),
            .may_be_ambient = facts.module.dialect == ir::Dialect::C};
}

Tenure Context::received_tenure(bool may_be_ambient) {
    return {.since = tick(), .may_be_ambient = may_be_ambient && facts.module.dialect == ir::Dialect::C};
}

Tenure Context::attested_tenure(Permission permission) {
    Tenure tenure = checked_tenure(permission);
    tenure.group = tenure.since;
    return tenure;
}

} // namespace gradus::verifier
