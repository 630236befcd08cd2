#pragma once

#include "ir/heyvl/tree.h"

#include <span>

namespace gradus::heyvl {

/// What a goal takes on trust, in the order of the file.
struct Premises {
    std::vector<const Axiom*> axioms;
    /// The recursive ones. Nothing shows that they have a solution.
    std::vector<const Function*> definitions;
};

/// Those that can be reached from the functions and domains that the expressions mention.
Premises premises_of(const Program& program, std::span<const Expression* const> expressions);

} // namespace gradus::heyvl
