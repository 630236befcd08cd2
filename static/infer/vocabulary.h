#pragma once

#include "static/control_flow.h"
#include "static/infer/expressions.h"

namespace gradus::infer {

/// The integers that a fact about a place in a function may name.
struct Quantities {
    Exprs all;
    size_t changing = 0; ///< So many come first. A fact about only the others says nothing new there.
};

/// Of a function with a body. It names memory only where a local or the function's `requires` does.
class Vocabulary {
public:
    explicit Vocabulary(const ir::Function& function);

    [[nodiscard]] Quantities on_entry() const;
    [[nodiscard]] Quantities on_return() const;
    /// With `visible`, it keeps to what an invariant there can name.
    [[nodiscard]] Quantities at_head(ir::BlockId head, const verifier::ControlFlow::Cycle& cycle,
                                     const Variables* visible) const;
    [[nodiscard]] Exprs before(ir::BlockId block, size_t instruction) const;

private:
    void find_live_variables();
    [[nodiscard]] Variables live_before(ir::BlockId block, size_t instruction) const;
    [[nodiscard]] Quantities among(const Variables& live, const Variables& assigned,
                                   bool changes_memory) const;

    const ir::Function& function_;
    const ir::Body& body_;
    std::vector<Variables> live_at_; ///< By block.
    Variables reassigned_;           ///< The parameters of the contract whose twins in the body change.
    Exprs parameters_, cells_;       ///< Over the parameters of the contract.
};

/// The parameters of the contract whose twins in the body may change.
Variables reassigned_parameters(const ir::Function& function);

} // namespace gradus::infer
