// Which annotations the gradual guarantee lets one weaken.
#pragma once

#include "ir/program.h"

namespace gradus::lattice {

/// Formulas that are precise or imprecise together: a function's `requires` or its `ensures` (both, if it
/// has a `preserves`), a loop's invariants, a predicate's body, or one statement.
struct Site {
    std::string owner; ///< The function or the predicate.
    std::vector<const ir::WrittenFormula*> formulas;
    bool has_unknown = false;               ///< As written, each of its clauses has a `?` of its own.
    const ir::Contract* contract = nullptr; ///< If it is part of one.
};

/// In source order. It leaves out what is written in another file, even in part, and what a spec `function`
/// or a `\old` needs as it is: their `requires`, and the predicates that those reach.
std::vector<Site> weakenable_sites(const ir::Module& module);

} // namespace gradus::lattice
