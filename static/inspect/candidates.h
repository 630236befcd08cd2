// The edits that the verifier's hints speak of, before any has been tried.
#pragma once

#include "static/inspect/fixes.h"

namespace gradus::inspect {

struct Candidate {
    Fix fix;
    std::optional<ir::ObligationId> obligation; ///< Nothing for a leak.
    bool minds_leaks = false;                   ///< It is no good if a leak is then reported.
    bool is_weakening = false;                  ///< It trades an error for a run-time check.
    bool is_loan = false;                       ///< It borrows what another would own.
};

/// The first of them that works is offered.
using Alternatives = std::vector<Candidate>;

std::vector<Alternatives> candidates_for(const Verified& verified, const std::string& function,
                                         const Complaints& complaints);

} // namespace gradus::inspect
