#include "static/context.h"

#include "static/heap.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// A larger table is read as unknown values.
constexpr size_t known_scalar_limit = 64;
/// Later variables are not known to lie apart from all the earlier ones.
constexpr size_t distinct_variable_limit = 32;
/// The terms of an address among which its variables are looked for.
constexpr size_t base_search_limit = 64;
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

Term Context::address_of(const ir::Variable& variable) {
    if (variable.storage == ir::Storage::Stack) {
        if (state.variables.find(slot(&variable)) == nullptr)
            state.variables.set(slot(&variable), {unknown_address(0)});
        return state.variables.find(slot(&variable))->term;
    }
    Term& address = addresses_[&variable];
    if (!address.is_null())
        return address;
    // One that another file defines may be weak, and so null, or another name for something else.
    const bool is_placed = variable.is_defined_here || variable.is_literal;
    address = terms.symbol({is_placed ? ir::lowest_address : 0, ir::address_limit - variable.type->size},
                           {.is_address = true});
    const auto is_distinct = [](const ir::Variable& each) {
        return each.is_defined_here && !each.is_literal;
    };
    const auto bytes_of = [&](const ir::Variable& each) {
        return Bytes{addresses_[&each], terms.number(each.type->size)};
    };
    if (prover.uses_solver && is_distinct(variable) && variable_at_.size() < distinct_variable_limit)
        for (const auto& [id, other] : variable_at_)
            if (is_distinct(*other))
                prover.add_axiom(!may_overlap(bytes_of(variable), bytes_of(*other), terms));
    variable_at_.emplace(address->id, &variable);
    return address;
}

Term Context::address_of(const ir::Function& function) {
    Term& address = addresses_[&function];
    if (address.is_null())
        address = terms.symbol({function.body ? 1 : 0, ir::address_limit},
                               {.is_address = true, .is_approximate = true});
    return address;
}

std::vector<const ir::Variable*> Context::variables_under(Term address) const {
    std::vector<const ir::Variable*> variables;
    // The nearest terms come first, since an index may be deep.
    std::vector<Term> pending = {address};
    for (size_t index = 0; index < pending.size() && index < base_search_limit; ++index) {
        const Term next = pending[index];
        if (const auto found = variable_at_.find(next->id); found != variable_at_.end())
            variables.push_back(found->second);
        else if (!next->is_boolean())
            pending.insert(pending.end(), next->operands.begin(), next->operands.end());
    }
    return variables;
}

Chunk Context::constant_chunk(const ir::Variable& variable) {
    Contents& known = constants_[&variable];
    if (known == nullptr) {
        const std::vector<ir::KnownScalar> scalars = ir::known_scalars(variable);
        const bool is_small = scalars.size() <= known_scalar_limit;
        const bool is_all_known = variable.is_literal && is_small && !scalars.empty();
        known = contents.unknown({.is_approximate = !is_all_known});
        if (is_small)
            for (const ir::KnownScalar& scalar : scalars)
                known = contents.overlay(
                    known, terms.number(scalar.offset), terms.number(scalar.type->size),
                    contents.scalar(terms.number(scalar.value), {scalar.type->size, scalar.type->is_signed}));
    }
    const Term address = address_of(variable);
    return {Bytes{address, terms.number(variable.type->size), known},
            terms.number(ir::lowest_address) <= address,
            {.permission = Permission::Loan}};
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

void join(Context& context, State& state, const State& other) {
    const Path before = state.path;
    const Term mine = state.path.join(other.path, context.terms);
    const Fork& fork = context.contents.keep({mine, before, other.path});
    state.variables.intersect(other.variables, [&](const Value& a, const Value& b) -> Value {
        if (a.term.is_null())
            return {.contents = context.contents.choice(fork, a.contents, b.contents)};
        const Term either = select(mine, a.term, b.term);
        if (a.term != b.term)
            state.path.bound(either, hull(before.bounds(a.term), other.path.bounds(b.term)));
        return {either};
    });
    state.heap = join(context, fork, state.heap, other.heap);
    state.is_imprecise = select(mine, state.is_imprecise, other.is_imprecise);
    state.is_doomed = select(mine, state.is_doomed, other.is_doomed);

    const auto [my_rest, their_rest] = std::ranges::mismatch(state.departures, other.departures);
    for (Departure& departure : std::span(my_rest, state.departures.end()))
        departure.is_final = false;
    for (const Departure& departure : std::span(their_rest, other.departures.end()))
        if (std::ranges::find(state.departures, departure.location, &Departure::location) ==
            state.departures.end())
            state.departures.emplace_back(departure).is_final = false;
}

} // namespace gradus::verifier
