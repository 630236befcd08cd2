#pragma once

#include "frontend/annotation/excerpts.h"
#include "frontend/annotation/term.h"

namespace gradus::frontend::annotation {

/// Where the parts of a formula are written. `clause` is the tokens of its clause, up to the formula's end.
/// Nothing if a macro supplies both the formula's start and what comes before it.
std::optional<ir::Outline> outline(const Term& formula, Span clause, Excerpts& excerpts);

} // namespace gradus::frontend::annotation
