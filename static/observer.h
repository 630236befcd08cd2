#pragma once

#include "static/control_flow.h"
#include "static/evaluate.h"

namespace gradus::verifier {

/// The parts of a run over a body. They last until the run ends.
struct Vantage {
    Context& context;
    const ControlFlow& flow;
    const Bindings& parameters; ///< Of the function's contract.
    const Heap& entry_heap;
};

/// Watches the runs over a body. It may add facts to the path, and then answers for them.
class Observer {
public:
    virtual ~Observer() = default;

    /// Whether the solver is on throughout, even where the verifier would do without it.
    [[nodiscard]] virtual bool needs_solver() const { return true; }
    /// A run has produced `requires`. Any earlier run has been thrown away.
    virtual void enter_function(const Vantage& vantage) = 0;
    /// On each way to the head of a cycle, from outside or back.
    virtual void reach_head(ir::BlockId head) = 0;
    /// Once the state covers every visit to that head.
    virtual void pass_head(ir::BlockId head) = 0;
    virtual void before(const ir::Instruction& instruction, ir::BlockId block) = 0;
    virtual void after(const ir::Instruction& instruction) = 0;
    virtual void before(const ir::Terminator&) {}
    virtual void finish_run() {}
    /// The obligation is met where `guard` holds, and has not been assumed yet.
    virtual void leave_unproved(ir::ObligationId obligation, const Failure& failure, Term guard) = 0;
};

} // namespace gradus::verifier
