#pragma once

#include "static/pcsp/exploration.h"

namespace gradus::pcsp {

/// Derives point after point. It finds violations that lie too deep for unrolling, or behind every choice.
class Simulation {
public:
    explicit Simulation(Checker& checker);

    /// Gives an outcome once there is nothing more to do.
    std::optional<Outcome> step();

private:
    void add_example(size_t clause, const Solution& candidate);
    void catch_up();

    Checker& checker_;
    std::vector<size_t> starts_; ///< The clauses that need no premise.
    std::vector<size_t> rules_;
    /// Of a Horn system, where one violation is enough. Otherwise they are rules.
    std::vector<size_t> goals_;
    Samples samples_;
    Explorer explorer_{checker_, samples_, Direction::Forwards};
    std::vector<size_t> reached_; ///< All the samples.
    std::vector<size_t> started_; ///< Those that came from `starts_`.
    size_t followed_ = 0;         ///< So many have had their step.
    unsigned steps_ = 0;
};

} // namespace gradus::pcsp
