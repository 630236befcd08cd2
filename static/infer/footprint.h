#pragma once

#include "static/infer/survey.h"

namespace gradus::infer {

/// `acc` and `readable` for the function's `requires`. `is_certain` is as in needs.h.
Guesses guess_footprint(const verifier::ModuleFacts& facts, const ir::Function& function,
                        const Openings& openings, const std::function<bool(ir::ObligationId)>& is_certain);

} // namespace gradus::infer
