// Specification functions are verified once each, from their own `requires`.
#pragma once

#include "ir/diagnostic.h"
#include "static/module_facts.h"

#include <span>

namespace gradus::verifier {

/// What can be shown of all the functions of one group. `facts` covers the earlier groups. It adds an error
/// for one that is shown to read what it does not name, or whose measure is shown not to decrease.
FunctionFacts verify_spec_functions(const ModuleFacts& facts, std::span<const ir::SpecFunction* const> group,
                                    ir::Diagnostics& diagnostics);

} // namespace gradus::verifier
