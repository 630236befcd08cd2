#pragma once

#include "instrument/instrument.h"
#include "ir/diagnostic.h"
#include "pbt/behaviour.h"
#include "pbt/judgement.h"

namespace gradus::pbt {

bool has_finished(const interpreter::Run& run);
/// Any other run of the program on that input must go the same way.
bool is_comparable(const interpreter::Run& run);
bool has_passed(const interpreter::Run& run);

/// A mutant, what has been learned of it, and the tests that need nothing more.
struct Subject {
    Mutant mutant;
    std::string path;
    ir::SourceFiles files;
    ir::Diagnostics diagnostics;
    std::unique_ptr<ir::Module> module; ///< Null if it is ill-formed.
    ir::Verdicts verdicts;
    ir::ClosedProofs closed;
    std::vector<interpreter::Run> runs; ///< One for each input.

    void verify();
    void interpret();

    [[nodiscard]] const ir::Diagnostic* first_error() const;
    [[nodiscard]] instrument::Unit gradual_unit() const { return {module.get(), &verdicts, &closed}; }
    /// The interpreter cannot tell whether what is left of such a check would have stopped the run too.
    [[nodiscard]] bool stops_at_shortened_check(const interpreter::Run& run) const;

    [[nodiscard]] std::optional<Finding> compare(Property property, size_t run,
                                                 const std::string& first_judge, const Behaviour& first,
                                                 const std::string& second_judge,
                                                 const Behaviour& second) const;
    [[nodiscard]] std::optional<Finding> test_soundness() const;
    /// After an error the verdicts assume it to be fixed, so those of a rejected program claim nothing.
    [[nodiscard]] std::optional<Finding> test_proofs(Property property, const std::string& prover,
                                                     const ir::Verdicts& claimed) const;
    [[nodiscard]] std::optional<Finding> test_static_guarantee(const Subject& weaker) const;
    [[nodiscard]] std::optional<Finding> test_passing_runs(Property property, const std::string& name,
                                                           const Subject& variant) const;

private:
    [[nodiscard]] Finding finding(Property property, size_t run, Testimony first, Testimony second) const;
    [[nodiscard]] std::string describe(ir::ObligationId id) const;
};

} // namespace gradus::pbt
