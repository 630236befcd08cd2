// A function over a data structure would walk all that lies below at each step, to test its `requires`. So it
// has a second form, its descent, for where the instance is known to hold. That may read only what the
// instance names in its first levels, and recurse only into the instances there. Where it fails, for whatever
// reason, the first form gives the verdict.
#pragma once

#include "instrument/formula_expression.h"

namespace gradus::instrument {

/// The one part of its `requires` that names memory, if the function has a descent; otherwise null.
const ir::Part* descended_part(const ir::SpecFunction& function);

/// The fingerprint of that part's instance, with the arguments of an application.
std::optional<std::string> descended_instance(const ir::Expression::Apply& apply);

std::string descent_name(const ir::SpecFunction& function);

/// How far into an instance its parts are known: enough to compare a node with the next.
inline constexpr unsigned known_levels = 2;

/// True where what has this fingerprint is known.
std::optional<Term> guard_among(const std::vector<FormulaPrinter::Established>& known,
                                const std::string& key);
/// True where the place is known to be readable.
std::optional<Term> guard_of(const FormulaPrinter::Parts& parts, const ir::Place& place);

class DescentPrinter : public FormulaPrinter {
public:
    DescentPrinter(Context& context, const Names& names, const ir::Instance& known);

    Term load(const ir::Place& place) override;

private:
    std::string callee(const ir::Expression::Apply& apply) override;

    std::string whole_; ///< The fingerprint of the known instance.
    Parts parts_;
};

} // namespace gradus::instrument
