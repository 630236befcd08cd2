// Where variables and functions lie, and what constants hold.
#include "static/context.h"

namespace gradus::verifier {
namespace {

/// A larger table is read as unknown values.
constexpr size_t known_scalar_limit = 64;
/// Later variables are not known to lie apart from all the earlier ones.
constexpr size_t distinct_variable_limit = 32;
/// The terms of an address among which its variables are looked for.
constexpr size_t base_search_limit = 64;

} // namespace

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

} // namespace gradus::verifier
