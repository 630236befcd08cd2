#pragma once

#include "ir/program.h"

namespace gradus::verifier {

/// Predicates, or else functions, that depend on each other.
struct DefinitionGroup {
    std::vector<const ir::Predicate*> predicates;
    std::vector<const ir::SpecFunction*> functions;
};

/// Each group comes after all that it depends on.
std::vector<DefinitionGroup> definitions_in_order(const ir::Module& module);

} // namespace gradus::verifier
