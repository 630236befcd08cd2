// Edits for what was reported. Each is tried on a copy of the text, and offered only if it does what it says.
#pragma once

#include "static/infer/infer.h"
#include "static/inspect/edits.h"
#include "static/inspect/inspect.h"

namespace gradus::inspect {

/// What fixes are sought for, in the function or the predicate that `options` name.
struct Complaints {
    std::vector<ir::ObligationId> obligations; ///< Not proved.
    std::vector<ir::Location> leaks;
};

/// `options` are those that the module was verified with.
std::vector<Fix> find_fixes(const Verified& verified, const Complaints& complaints,
                            const verifier::Options& options, const infer::Reader& read);

/// The annotations that inference finds for the function that `options` name. Nothing if none removes a
/// check.
std::optional<Fix> inferred_fix(const ir::Module& module, const verifier::Options& options,
                                const infer::Reader& read);

} // namespace gradus::inspect
