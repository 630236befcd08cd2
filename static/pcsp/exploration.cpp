#include "static/pcsp/exploration.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

/// Of the ways on from one point by one clause.
constexpr unsigned branch_limit = 4;

/// It is asked rather than concluded, as a strategy is.
bool is_two_sided(const Occurrence& occurrence) {
    return occurrence.is_premise && occurrence.is_conclusion;
}

} // namespace

Explorer::Explorer(Checker& checker, Samples& samples, Direction direction)
    : checker_(checker), system_(checker.system), samples_(samples),
      is_forwards_(direction == Direction::Forwards), has_choices_(is_forwards_ && !system_.is_horn()) {}

void Explorer::include(const GroundAtom& atom, Solution& points) const {
    const Term here = is_at(system_.terms, system_.unknowns[atom.relation].parameters, atom.point);
    Term& formula = points[atom.relation];
    formula = is_forwards_ ? formula || here : formula && !here;
    checker_.budget.spend(atom.point.size());
}

Solution Explorer::only(std::span<const size_t> chosen) const {
    Solution points(system_.unknowns.size(), system_.terms.truth(!is_forwards_));
    for (const size_t sample : chosen)
        include(samples_[sample].atom, points);
    return points;
}

void Explorer::follow(size_t clause, const Solution& sources, Solution known) {
    for (unsigned branch = 0; branch < (has_choices_ ? branch_limit : 1); ++branch) {
        Checker::Finding found =
            is_forwards_ ? checker_.check(clause, sources, known) : checker_.check(clause, known, sources);
        if (found.answer != Answer::Satisfiable)
            return;
        const std::vector<GroundAtom> conclusions = found.example.conclusions;
        samples_.add(std::move(found.example));
        if (!has_choices_ || conclusions.empty())
            return;
        for (const GroundAtom& conclusion : conclusions)
            include(conclusion, known);
    }
}

void Explorer::step_from(size_t start, std::span<const size_t> reached, std::span<const size_t> clauses) {
    const auto is_source = [&](const Occurrence& each) {
        return !is_two_sided(each) && each.is_premise == is_forwards_;
    };
    const auto may_start = [&, unknown = samples_[start].atom.relation](const Occurrence& each) {
        return each.unknown == unknown && is_source(each);
    };
    const Solution one = only({&start, 1});
    Solution several = only(reached.last(std::min(reached.size(), recent_point_limit)));
    include(samples_[start].atom, several);
    checker_.budget.spend(clauses.size() / 8);
    for (const size_t clause : clauses) {
        const std::vector<Occurrence>& occurrences = system_.clauses[clause].occurrences;
        if (std::ranges::none_of(occurrences, may_start))
            continue;
        Solution sources = std::ranges::count_if(occurrences, is_source) == 1 ? one : several;
        for (const Occurrence& each : occurrences)
            if (is_two_sided(each))
                sources[each.unknown] = system_.terms.truth(is_forwards_);
        follow(clause, sources, has_choices_ ? one : several);
    }
}

} // namespace gradus::pcsp
