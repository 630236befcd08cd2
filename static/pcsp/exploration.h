// Runs the clauses on single points. Counterexamples to candidates are scattered, and seldom link up into a
// contradiction or show a pattern. These do.
#pragma once

#include "static/pcsp/samples.h"

namespace gradus::pcsp {

/// Forwards is from premises to conclusions.
enum class Direction { Forwards, Backwards };

class Explorer {
public:
    /// Both must outlive it.
    Explorer(Checker& checker, Samples& samples, Direction direction);

    /// Adds examples of the clauses that lead on from the sample `start`. Where a clause needs several
    /// points, it may use the last few that are `reached`.
    void step_from(size_t start, std::span<const size_t> reached, std::span<const size_t> clauses);

    /// True at just these samples, or backwards false at just these.
    [[nodiscard]] Solution only(std::span<const size_t> chosen) const;

private:
    void include(const GroundAtom& atom, Solution& points) const;
    void follow(size_t clause, const Solution& sources, Solution known);

    Checker& checker_;
    const System& system_;
    Samples& samples_;
    bool is_forwards_;
    /// A refutation may then need every way on from a point, and even those to points that are known.
    bool has_choices_;
};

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
