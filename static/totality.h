// Specification functions are verified once each, from their own `requires`.
#pragma once

#include "ir/diagnostic.h"
#include "static/context.h"

namespace gradus::verifier {

/// Predicates, or else functions, that depend on each other.
struct DefinitionGroup {
    std::vector<const ir::Predicate*> predicates;
    std::vector<const ir::SpecFunction*> functions;
};

/// Each group comes after all that it depends on.
std::vector<DefinitionGroup> definitions_in_order(const ir::Module& module);

/// What can be shown of all the functions of one group. `facts` covers the earlier groups. It adds an error
/// for one that is shown to read what it does not name, or whose measure is shown not to decrease.
FunctionFacts verify_spec_functions(const ModuleFacts& facts, std::span<const ir::SpecFunction* const> group,
                                    ir::Diagnostics& diagnostics);

} // namespace gradus::verifier
