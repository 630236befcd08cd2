// The quick forms of clauses and predicates, which mark what they name; see gradus/marks.h. They may fail
// where a walk would not, so they keep no evidence, and their integer parameters are machine words.
#pragma once

#include "instrument/formula_expression.h"

namespace gradus::instrument {

/// Writes the body of a GRADUS_TRY_MARKS. `printer` is that of the clause, and `scope` that of its walk.
void write_quick_check(Context& context, Code& out, const FormulaPrinter& printer, const Occasion& occasion,
                       const Selection& selection, const std::string& scope);

/// Writes those that the context lists, and all that they reach.
void write_quick_predicates(Context& context, Code& out);

} // namespace gradus::instrument
