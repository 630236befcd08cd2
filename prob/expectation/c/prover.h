// Proves or refutes one bound, by way of HeyVL.
#pragma once

#include "prob/expectation/c/settle.h"

namespace gradus::bounds {

struct Proof {
    Settlement settlement;
    bool is_settled = false;
    std::string why_not = "no proof was found"; ///< Unless it is settled.
    std::vector<const ir::Bound*> assumed;
};

/// With `may_use_bounds`, a callee may stand for its own bound, which the proof then assumes.
Proof prove(const Subject& subject, const Claim& claim, bool may_use_bounds);

} // namespace gradus::bounds
