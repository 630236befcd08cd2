// Counterexamples as the state on entry to a function, from which a run might get to the failure.
#pragma once

#include "ir/program.h"

namespace gradus::verifier {

struct ModuleFacts;

/// The values of one model. Each is nothing where the model does not say.
class EntryState {
public:
    virtual ~EntryState() = default;

    /// The integer or the pointer at an offset into a parameter.
    virtual std::optional<Integer> argument(const ir::Variable& parameter, uint64_t offset,
                                            const ir::Type& type) = 0;
    virtual std::optional<Integer> read(const Integer& address, const ir::Type& type) = 0;
    virtual Integer address_of(const ir::Variable& global) = 0;
};

/// Runs over the body again, and calls `visit` with a counterexample to each `wanted` obligation that has
/// one. A later call for one obligation takes the place of an earlier.
void for_each_entry_state(const ModuleFacts& facts, const ir::Function& function,
                          const std::set<ir::ObligationId>& wanted,
                          const std::function<void(ir::ObligationId, EntryState&)>& visit);

} // namespace gradus::verifier
