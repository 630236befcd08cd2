// Chunks as conjuncts.
#pragma once

#include "static/inspect/inspect.h"
#include "static/inspect/names.h"

namespace gradus::inspect {

/// None if no name leads to it.
Texts conjuncts_for(const verifier::Resource& resource, const Names& names, bool is_loan);

/// Fills in what is owned and readable now.
void add_holdings(Situation& situation, const Run& run, const Names& names);

} // namespace gradus::inspect
