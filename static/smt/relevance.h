#pragma once

#include "static/smt/model.h"

namespace gradus::smt {

/// The applications and Firsts on whose values the truth of the facts rests, in a model that claims them.
/// If the model does not meet a fact, all of those in it count.
std::vector<Term> relevant_unknowns(const Model& model, std::span<const Term> facts);

} // namespace gradus::smt
