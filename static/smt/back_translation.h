// Z3's expressions as terms. Only this folder may include it.
#pragma once

#include "static/smt/term.h"

#include <z3++.h>

namespace gradus::smt {

/// An answer of Z3's has something in it that no term can say.
struct Inexpressible {};

/// Of a numeral, or of a truth value as 0 or 1.
std::optional<Integer> value_of(const z3::expr& constant);

/// The free variables of the expression are the parameters. Throws Inexpressible.
Term term_of(const z3::expr& expression, Terms& terms, std::span<const Term> parameters);

} // namespace gradus::smt
