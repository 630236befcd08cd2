#include "static/pcsp/learner.h"

#include "static/pcsp/qualifier_choice.h"

#include <algorithm>
#include <numeric>

namespace gradus::pcsp {
namespace {

/// It gives up after this many rounds on end that bring no new example.
constexpr unsigned idle_round_limit = 4;

} // namespace

Learner::Learner(Checker& checker, const Vocabulary& vocabulary, const Options& options)
    : checker_(checker), system_(checker.system), options_(options), spend_(spending_from(checker.budget)),
      random_(options.seed), samples_(system_), pool_(system_, vocabulary) {}

// A search tries the first conclusion first. Turning those of all the examples of a clause alike gives
// solutions that make the same choice wherever they can, and so have a short description.
Cnf Learner::with_conclusions_turned() {
    std::vector<uint64_t> turns(system_.clauses.size());
    std::ranges::generate(turns, std::ref(random_));
    Cnf cnf = samples_.cnf();
    for (size_t i = 0; i < cnf.clauses.size(); ++i) {
        Disjunction& clause = cnf.clauses[i];
        const auto first = std::ranges::find_if(clause, &Literal::is_positive);
        const uint64_t turn =
            turns[static_cast<size_t>(samples_.examples()[i].clause - system_.clauses.data())];
        if (first != clause.end())
            std::rotate(first, first + static_cast<long>(turn % static_cast<uint64_t>(clause.end() - first)),
                        clause.end());
    }
    return cnf;
}

void Learner::explore(const Assignment& values, Direction direction) {
    std::vector<size_t> reached;
    for (size_t i = 0; i < values.size(); ++i)
        if (values[i] == (direction == Direction::Forwards))
            reached.push_back(i);
    const auto start =
        std::ranges::find_if(reached, [&](size_t i) { return explored_.insert(samples_[i].atom).second; });
    if (start == reached.end())
        return;
    std::vector<size_t> clauses(system_.clauses.size());
    std::iota(clauses.begin(), clauses.end(), 0);
    Explorer(checker_, samples_, direction).step_from(*start, reached, clauses);
}

std::vector<Solution> Learner::candidates() {
    const Cells cells(samples_, qualifiers_);
    Cnf abstract = cells.abstract(samples_.cnf());
    spend_(samples_.size() * (qualifiers_.size() + 4));
    const std::vector<Assignment> solutions =
        options_.enumeration == Enumeration::Decimation
            ? decimate(std::move(abstract), options_.candidates, random_, spend_)
            : enumerate_plainly(std::move(abstract), options_.candidates, spend_);
    std::vector<Solution> candidates;
    for (const Assignment& values : solutions) {
        spend_(size_t{cells.count} * cells.count * qualifiers_.size());
        candidates.push_back(formulas_for(system_, samples_, qualifiers_, cells, values));
    }
    return candidates;
}

bool Learner::passes(const Solution& candidate) {
    bool is_solution = true;
    for (size_t i = 0; i < system_.clauses.size(); ++i) {
        Checker::Finding found = checker_.check(i, candidate);
        is_solution &= found.answer == Answer::Unsatisfiable;
        if (found.answer == Answer::Satisfiable && samples_.add(std::move(found.example)))
            idle_rounds_ = 0;
    }
    return is_solution;
}

std::optional<Outcome> Learner::step() {
    if (const SearchResult before = search(with_conclusions_turned(), choose_least, spend_);
        before.solution) {
        const Assignment forced = forced_values(samples_.cnf());
        explore(*before.solution, Direction::Forwards);
        explore(forced, Direction::Backwards);
    }
    const Cnf turned = with_conclusions_turned();
    const SearchResult ground = search(turned, choose_least, spend_);
    if (!ground.solution)
        return samples_.refutation(ground.core);

    std::vector<Solution> found = candidates();
    if (found.empty()) {
        std::optional<std::vector<Qualifier>> chosen =
            choose_qualifiers(samples_, turned, *ground.solution, pool_, checker_.budget);
        if (!chosen)
            return Outcome();
        qualifiers_ = std::move(*chosen);
        found = candidates();
    }
    ++idle_rounds_;
    for (const Solution& candidate : found)
        if (passes(candidate))
            return Outcome{Answer::Satisfiable, checker_.assumed_and(candidate)};
    return idle_rounds_ < idle_round_limit ? std::nullopt : std::optional(Outcome());
}

} // namespace gradus::pcsp
