#pragma once

#include "static/smt/model.h"

namespace gradus::smt {

/// Changes a few symbols of a model, one at a time, until `first_broken` finds no condition that it breaks.
/// Most goals that cannot be proved have a counterexample this close to the last one, and finding it so is
/// far quicker than solving. Giving up says nothing. `bounds_of` says how far it is worth moving a symbol.
std::optional<Model> repair(const Model& start, const std::function<Term(const Model&)>& first_broken,
                            const std::function<Interval(Term)>& bounds_of);

} // namespace gradus::smt
