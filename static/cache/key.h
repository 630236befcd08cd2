// All that one verification depends on, in a form that does not change when the code moves.
#pragma once

#include "static/cache/anchors.h"
#include "static/module_facts.h"

namespace gradus::verifier {

struct Key {
    std::string bytes;
    Anchors anchors;
};

/// What is verified in one go.
struct Subject {
    struct Body {
        const ir::Function* function;
        const ir::Body* body; ///< It stands for the function's own.
    };
    using Group = std::span<const ir::SpecFunction* const>;

    /// Of a predicate or a contract, it is the framing.
    std::variant<const ir::Predicate*, const ir::Contract*, Group, Body> what;
    std::span<const ir::ObligationId> obligations; ///< Those that it rules on, or more. Ascending.
    bool is_strict = false;
};

/// It covers every member of all the IR that the subject reaches, short of other functions' bodies.
Key key_of(const Subject& subject, const ModuleFacts& facts);

} // namespace gradus::verifier
