// What the text of a closed program shows of its functions.
#pragma once

#include "ir/closed.h"
#include "static/call_graph.h"

namespace gradus::verifier::closed {

/// By their names. That records of two types share one only makes more seem to overlap.
using Fields = std::set<std::string_view>;

struct Survey {
    Survey(const ir::Module& module, const ir::Function& main, const Functions& leak_free);

    std::vector<const ir::Function*> functions;   ///< With a body, and reached from `main`. In source order.
    std::map<const ir::Function*, Fields> writes; ///< Also by its callees.
    Functions full_owners;                        ///< They own each record that they can reach.
};

} // namespace gradus::verifier::closed
