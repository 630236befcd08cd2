#pragma once

#include "static/inspect/source_forms.h"
#include "static/observer.h"

namespace gradus::inspect {

using smt::Term;

/// The state at one point of a run.
struct Moment {
    verifier::State state;
    ir::Location location;
    ir::BlockId block = 0;
    size_t time = 0;                              ///< Counts the steps of the run.
    const ir::Instruction* instruction = nullptr; ///< That is about to run, or is running.
    const ir::Return* exit = nullptr;             ///< Likewise.
    bool uses_solver = true;
};

/// A run over a body that has just ended, and whose terms are still alive.
struct Run {
    const ir::Function& function;
    const ir::Body& body;
    const verifier::Vantage& vantage;
    const SourceForms& forms;
    verifier::Context& context = vantage.context;

    void return_to(const Moment& moment) const {
        context.state = moment.state;
        context.prover.uses_solver = moment.uses_solver;
    }
};

/// An obligation that was not proved.
struct Miss {
    ir::ObligationId obligation;
    verifier::Failure failure;
    Moment moment;
};

} // namespace gradus::inspect
