// Predicates and specification functions.
#pragma once

#include "frontend/annotation/context.h"

namespace gradus::frontend::annotation {

/// Enters the name and the parameters, so that any clause of the file can use them.
void declare_definition(Context& context, const RawClause& clause, Scope& scope);

void read_definition(Context& context, const RawClause& clause, Scope& scope);

/// Settles what depends on all the bodies: precision, recursion, measures and framing.
void settle_definitions(Context& context);

/// A measure for a function that calls itself and has no `decreases`; null if none is evident.
ir::Expr evident_measure(Context& context, const ir::SpecFunction& function);

} // namespace gradus::frontend::annotation
