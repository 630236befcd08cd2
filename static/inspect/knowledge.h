#pragma once

#include "static/inspect/inspect.h"
#include "static/inspect/names.h"

namespace gradus::inspect {

/// Facts that hold now, as conjuncts. Those that bear on the terms of `focus` come first.
Texts known_facts(const Run& run, const Names& names, std::span<const Term> focus);

/// The conjuncts of a condition.
std::vector<Term> conjuncts_in(Term condition);

} // namespace gradus::inspect
