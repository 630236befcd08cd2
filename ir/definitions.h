// How predicates and spec functions use one another.
#pragma once

#include "ir/program.h"

namespace gradus::ir {

using Definition = std::variant<const Predicate*, const SpecFunction*>;

/// One for each instance, `unfolding` and application in it.
std::vector<Definition> definitions_used(const Formula& formula);
/// The same. The expression may be null.
std::vector<Definition> definitions_used(const Expr& expression);
/// The same, in a predicate's body or in all the parts of a function.
std::vector<Definition> definitions_used(const Definition& user);

/// A number for each definition. Those that reach each other share it, and none uses one with a greater.
std::map<Definition, size_t> definition_components(const Module& module);

} // namespace gradus::ir
