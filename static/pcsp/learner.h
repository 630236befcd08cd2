// Counterexample-guided synthesis, after PCSat.
#pragma once

#include "static/pcsp/decimation.h"
#include "static/pcsp/exploration.h"
#include "static/pcsp/qualifiers.h"

namespace gradus::pcsp {

/// Looks for what must be added to the checker's assumptions to make a solution.
class Learner {
public:
    Learner(Checker& checker, const Vocabulary& vocabulary, const Options& options);

    /// One round of candidates. Gives an outcome once there is nothing more to do.
    std::optional<Outcome> step();
    /// After the checker has assumed more.
    void catch_up() { samples_.keep_within(checker_.assumed()); }

private:
    [[nodiscard]] Cnf with_conclusions_turned();
    void explore(const Assignment& values, Direction direction);
    [[nodiscard]] std::vector<Solution> candidates();
    bool passes(const Solution& candidate);

    Checker& checker_;
    const System& system_;
    const Options& options_;
    Spend spend_;
    Random random_;
    Samples samples_;
    QualifierPool pool_;
    std::vector<Qualifier> qualifiers_;
    std::set<GroundAtom> explored_;
    unsigned idle_rounds_ = 0;
};

} // namespace gradus::pcsp
