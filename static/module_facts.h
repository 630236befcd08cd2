#pragma once

#include "ir/program.h"

#include <map>
#include <set>

namespace gradus::verifier {

/// What has been shown of a specification function, from its `requires`.
struct FunctionFacts {
    /// Its value depends only on its arguments and on what its `requires` names.
    bool is_framed = false;
    /// Evaluating it cannot fail, or with `least_measure` cannot where its measure is at least that.
    bool is_total = false;
    std::optional<int> least_measure;
    std::optional<int> least_value;
};

/// What has been settled about the module before its bodies are verified.
struct ModuleFacts {
    const ir::Module& module;
    /// Conjuncts of precise clauses that are not proved to own what they read.
    std::set<std::pair<const ir::Clause*, unsigned>> unframed;
    /// Functions that leave ambient memory alone, `errno` aside.
    std::set<const ir::Function*> quiet;
    /// Functions with an imprecise contract, whose code shows that they hand back all that they are given.
    std::set<const ir::Function*> keepers;
    std::map<const ir::SpecFunction*, FunctionFacts> spec_functions;
    /// Empty but on the second run over a body; see insight.h.
    std::set<const ir::Function*> inert, sole_owners;
};

} // namespace gradus::verifier
