#pragma once

#include "static/smt/model.h"

namespace gradus::smt {

/// Gives a condition that the model breaks, or null. Terms with ids below `oldest_changed` have the values
/// that they had at the start, unless they need instances.
using FirstBroken = std::function<Term(const Model&, uint32_t oldest_changed)>;

/// Changes a few symbols of a model, one at a time, until it breaks no condition. Most goals that cannot be
/// proved have a counterexample this close to the last one, and finding it so is far quicker than solving.
/// Giving up says nothing. `bounds_of` says how far it is worth moving a symbol.
std::optional<Model> repair(const Model& start, const FirstBroken& first_broken,
                            const std::function<Interval(Term)>& bounds_of);

} // namespace gradus::smt
