// What code may do, read off its instructions.
#pragma once

#include "ir/program.h"

#include <span>

namespace gradus::verifier {

struct Effects {
    std::vector<const ir::Variable*> assigned; ///< Not memory. With repeats.
    std::vector<const ir::Variable*> rescoped; ///< Memory whose lifetime ends.
    std::vector<const ir::Function*> callees;  ///< Outside the library and the keepers. With repeats.
    std::vector<const ir::Function*> called_keepers;
    bool calls = false;         ///< Anything at all; it may set `errno`.
    bool calls_unknown = false; ///< Through a pointer.
    bool writes_memory = false; ///< Other than by a callee.
    bool writes_unmodelled = false;
    bool moves_ownership = false; ///< What was held before may be gone afterwards.
    bool calls_imprecise = false; ///< It hands all that it holds to what is no keeper.
    bool returns_twice = false;
    bool leaves_loop = false; ///< One with an invariant.

    void add(const ir::Block& block, const std::set<const ir::Function*>& keepers = {});

    [[nodiscard]] bool may_change_memory() const {
        return writes_memory || moves_ownership || writes_unmodelled;
    }
    /// Whether some callee may use ambient memory.
    [[nodiscard]] bool calls_unquiet(const std::set<const ir::Function*>& quiet) const;
};

Effects effects_of(const ir::Body& body, std::span<const ir::BlockId> blocks,
                   const std::set<const ir::Function*>& keepers = {});
Effects effects_of(const ir::Body& body);

/// Whether a call is sure to run the body that is verified here, which neither the linker nor the loader can
/// replace. Nothing may be read off any other.
bool has_settled_body(const ir::Function& function, ir::Dialect dialect);

} // namespace gradus::verifier
