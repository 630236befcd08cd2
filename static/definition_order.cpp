#include "static/definition_order.h"

#include "ir/definitions.h"

#include <algorithm>

namespace gradus::verifier {

std::vector<DefinitionGroup> definitions_in_order(const ir::Module& module) {
    const std::map<ir::Definition, size_t> components = definition_components(module);
    std::vector<DefinitionGroup> groups;
    const auto group_of = [&](ir::Definition definition) -> DefinitionGroup& {
        groups.resize(std::max(groups.size(), components.at(definition) + 1));
        return groups[components.at(definition)];
    };
    for (const ir::Predicate& predicate : module.predicates)
        group_of(&predicate).predicates.push_back(&predicate);
    for (const ir::SpecFunction& function : module.spec_functions)
        group_of(&function).functions.push_back(&function);
    return groups;
}

} // namespace gradus::verifier
