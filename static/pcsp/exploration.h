// Runs the clauses on single points. Counterexamples to candidates are scattered, and seldom link up into a
// contradiction or show a pattern. These do.
#pragma once

#include "static/pcsp/samples.h"

namespace gradus::pcsp {

/// How many points a step may draw on.
inline constexpr size_t recent_point_limit = 12;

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

} // namespace gradus::pcsp
