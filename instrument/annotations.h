// The instructions that evaluate formulas: assertions, folds, invariants, measures, and calls with contracts.
#pragma once

#include "instrument/check.h"
#include "instrument/clause.h"
#include "instrument/contract.h"

namespace gradus::instrument {

class AnnotationWriter {
public:
    AnnotationWriter(Context& context, Code& out, const ir::Function& function, const Names& names,
                     EntryValues& entry_values);

    void write(const ir::Assert& assertion);
    void write(const ir::Fold& fold);
    void write(const ir::GhostAssign& assign);
    void write(const ir::EnterLoop& enter);
    void write(const ir::RepeatLoop& repeat);
    void write(const ir::BeginPass& pass);
    void write(const ir::LeaveLoop& leave);
    void write(const ir::Passert&) {}

    /// Writes what the callee's contract asks for around the call. `write_result` gets the call, or its
    /// value.
    void write_call(const ir::Call& call, const std::vector<std::string>& arguments,
                    const std::function<void(const Term&)>& write_result);

    /// Whether it is a ghost variable that is never computed.
    [[nodiscard]] bool is_left_out(const ir::Variable& variable) const {
        return variable.is_ghost && !live_ghosts_.contains(&variable);
    }

    /// Once the body is written.
    void write_declarations(Code& out) const;

private:
    FormulaPrinter printer(const Names& names) { return {context_, names, &entry_values_}; }
    void write_invariant(const ir::Loop& loop, const ir::ClauseSite& site, Transfer transfer);
    void write_call_measure(const ir::Call& call, const Names& arguments);
    [[nodiscard]] bool measures(std::optional<ir::ObligationId> decreases, const ir::Expr& measure) const;

    Context& context_;
    Code& out_;
    const ir::Function& function_;
    const Names& names_;
    EntryValues& entry_values_;
    GhostVariables live_ghosts_;
    /// The variable that holds the measure of each loop whose next pass compares with it.
    std::map<const ir::Loop*, std::string> loop_measures_;
};

} // namespace gradus::instrument
