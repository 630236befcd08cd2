// Predicates and specification functions, and the declarations of lemmas.
#pragma once

#include "frontend/annotation/context.h"

namespace gradus::frontend::annotation {

/// The type that a parameter, a result or a ghost variable declared with `type` has in formulas.
const ir::Type* adjusted(const ir::Type* type, ir::Types& types);

/// Enters the name and the parameters, so that any clause of the file can use them.
void declare_definition(Context& context, const RawClause& clause, Scope& scope);

/// Null if the clause is a prototype, or its declaration has an error.
const Context::Definition* definition_by(const Context& context, const RawClause& clause);

void read_definition(Context& context, const RawClause& clause, Scope& scope);

/// Settles what depends on all the bodies: precision, recursion, measures and framing.
void settle_definitions(Context& context);

/// A measure for a function that calls itself and has no `decreases`; null if none is evident.
ir::Expr evident_measure(Context& context, const ir::SpecFunction& function);

} // namespace gradus::frontend::annotation
