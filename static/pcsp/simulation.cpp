#include "static/pcsp/simulation.h"

#include <algorithm>
#include <bit>

namespace gradus::pcsp {

Simulation::Simulation(Checker& checker) : checker_(checker), samples_(checker.system) {
    const bool is_horn = checker.system.is_horn();
    for (size_t i = 0; i < checker.system.clauses.size(); ++i) {
        const Clause& clause = checker.system.clauses[i];
        const bool is_start = std::ranges::all_of(clause.occurrences, &Occurrence::is_conclusion);
        (is_start ? starts_ : is_horn && clause.head() == nullptr ? goals_ : rules_).push_back(i);
    }
}

void Simulation::catch_up() {
    while (reached_.size() < samples_.size())
        reached_.push_back(reached_.size());
}

void Simulation::add_example(size_t clause, const Solution& candidate) {
    if (Checker::Finding found = checker_.check(clause, candidate); found.answer == Answer::Satisfiable)
        samples_.add(std::move(found.example));
}

std::optional<Outcome> Simulation::step() {
    // Now and then it starts anew even so, since a run may have no end.
    if (followed_ == reached_.size() || std::has_single_bit(++steps_)) {
        const Solution known = explorer_.only(started_);
        for (const size_t clause : starts_)
            add_example(clause, known);
        for (size_t sample = reached_.size(); sample < samples_.size(); ++sample)
            started_.push_back(sample);
        catch_up();
    }
    const size_t first = followed_;
    const size_t old_examples = samples_.examples().size();
    for (; followed_ < reached_.size() && followed_ - first < recent_point_limit; ++followed_) {
        explorer_.step_from(followed_, reached_, rules_);
        catch_up();
    }
    const Solution fresh = explorer_.only(std::span(reached_).subspan(first, followed_ - first));
    for (const size_t goal : goals_)
        add_example(goal, fresh);

    const auto is_violation = [](const Example& example) { return example.conclusions.empty(); };
    if (goals_.empty() ||
        std::ranges::any_of(std::span(samples_.examples()).subspan(old_examples), is_violation))
        if (const SearchResult result = search(samples_.cnf(), choose_least, spending_from(checker_.budget));
            !result.solution)
            return samples_.refutation(result.core);
    return first == followed_ ? std::optional(Outcome()) : std::nullopt;
}

} // namespace gradus::pcsp
