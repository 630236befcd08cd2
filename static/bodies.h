// Verifying all the bodies of a module, in as many rounds as it takes to settle what they show of each other.
#pragma once

#include "static/cache/recall.h"
#include "static/verify.h"

namespace gradus::verifier {

struct BodyFindings {
    const ir::Function* function;
    Recalled answer; ///< It counts as reused only if that of each round was.
    bool is_leak_free;
};

/// Of the selected functions, in order. It completes `facts`, which must cover all but the bodies.
std::vector<BodyFindings> verify_bodies(ModuleFacts& facts, const Options& options);

} // namespace gradus::verifier
