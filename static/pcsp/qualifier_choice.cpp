// Each example keeps one conclusion, so that they are Horn and truth spreads one way. Within a cell it leaps
// from sample to sample, and so may reach a goal. Qualifiers are added, greedily, that part the ends of such
// leaps.
#include "static/pcsp/qualifier_choice.h"

#include <algorithm>
#include <cmath>

namespace gradus::pcsp {
namespace {

constexpr size_t qualifier_limit = 48;
/// Bounds are fitted to this many leaps.
constexpr size_t fitted_leap_limit = 3;
/// Against a wrong sample, how much it counts that truth reaches them all.
constexpr double reach_weight = 0.5;

class Spread {
public:
    struct Leap {
        uint32_t from, to;
    };

    Spread(const Cnf& ground, const Assignment& solution) : uses_(ground.variables) {
        for (const Disjunction& clause : ground.clauses) {
            Rule& rule = rules_.emplace_back();
            for (const Literal literal : clause) {
                if (!literal.is_positive) {
                    rule.premises.push_back(literal.variable);
                    uses_[literal.variable].push_back(rules_.size() - 1);
                } else if (!rule.conclusion ||
                           (!*solution[*rule.conclusion] && *solution[literal.variable])) {
                    rule.conclusion = literal.variable;
                }
            }
        }
        Cnf horn{ground.variables};
        for (const Rule& rule : rules_) {
            Disjunction& clause = horn.clauses.emplace_back();
            for (const uint32_t premise : rule.premises)
                clause.push_back({premise, false});
            if (rule.conclusion)
                clause.push_back({*rule.conclusion, true});
        }
        forced_ = forced_values(horn);
    }

    [[nodiscard]] size_t steps() const { return rules_.size() + uses_.size(); }
    [[nodiscard]] bool must_hold(size_t sample) const { return forced_[sample] == true; }

    /// Spreads truth through the cells. Gives how much harm it does, which is 0 if it reaches no goal.
    double run(const Cells& cells) {
        std::vector<std::optional<uint32_t>> first_member(cells.count);
        std::vector<std::optional<uint32_t>> next_member(uses_.size());
        std::vector<unsigned> holding(cells.count);
        for (uint32_t sample = 0; sample < uses_.size(); ++sample) {
            next_member[sample] = std::exchange(first_member[cells.of[sample]], sample);
            holding[cells.of[sample]] += must_hold(sample) ? 1 : 0;
        }
        entries_.assign(cells.count, std::nullopt);
        violated_.clear();
        std::vector<size_t> missing(rules_.size());
        std::vector<size_t> fired;
        for (size_t rule = 0; rule < rules_.size(); ++rule) {
            missing[rule] = rules_[rule].premises.size();
            if (missing[rule] == 0)
                fired.push_back(rule);
        }
        double harm = 0;
        for (size_t next = 0; next < fired.size(); ++next) {
            const std::optional<uint32_t> conclusion = rules_[fired[next]].conclusion;
            if (!conclusion)
                violated_.push_back(fired[next]);
            if (!conclusion || entries_[cells.of[*conclusion]])
                continue;
            const uint32_t cell = cells.of[*conclusion];
            entries_[cell] = fired[next];
            for (std::optional<uint32_t> member = first_member[cell]; member; member = next_member[*member]) {
                harm += forced_[*member] == false ? std::log2(2 + holding[cell])
                                                  : reach_weight / static_cast<double>(uses_.size());
                for (const size_t rule : uses_[*member])
                    if (--missing[rule] == 0)
                        fired.push_back(rule);
            }
        }
        return violated_.empty() ? 0 : harm + static_cast<double>(violated_.size());
    }

    /// Those by which the last run reached the goals.
    [[nodiscard]] std::vector<Leap> leaps(const Cells& cells) const {
        std::vector<Leap> leaps;
        std::vector<bool> is_seen(uses_.size());
        std::vector<size_t> rules = violated_;
        for (size_t next = 0; next < rules.size(); ++next) {
            for (const uint32_t premise : rules_[rules[next]].premises) {
                if (must_hold(premise) || is_seen[premise])
                    continue;
                is_seen[premise] = true;
                rules.push_back(*entries_[cells.of[premise]]);
                if (const uint32_t entered = *rules_[rules.back()].conclusion; entered != premise)
                    leaps.push_back({entered, premise});
            }
        }
        return leaps;
    }

private:
    struct Rule {
        std::vector<uint32_t> premises;
        std::optional<uint32_t> conclusion;
    };

    std::vector<Rule> rules_;
    std::vector<std::vector<size_t>> uses_; ///< By sample, the rules that have it as a premise.
    Assignment forced_;

    // Of the last run.
    std::vector<std::optional<size_t>> entries_; ///< By cell, the rule by which truth came into it.
    std::vector<size_t> violated_;
};

struct Contender {
    Qualifier qualifier;
    std::vector<bool> truths;
};

/// Of those that the samples cannot tell apart, only the cheapest.
std::vector<Contender> contenders_among(std::vector<Qualifier> qualifiers, const Samples& samples,
                                        const Spend& spend) {
    std::ranges::stable_sort(qualifiers, {}, &Qualifier::cost);
    std::vector<Contender> contenders;
    std::unordered_set<std::vector<bool>> seen;
    for (const Qualifier& qualifier : qualifiers) {
        spend(samples.size() / 2);
        if (std::vector<bool> truths = truths_of(qualifier, samples); seen.insert(truths).second)
            contenders.push_back({qualifier, std::move(truths)});
    }
    return contenders;
}

/// The dearest go first.
void drop_needless(std::vector<Qualifier>& qualifiers, const Samples& samples, const Spend& spend) {
    std::ranges::stable_sort(qualifiers, {}, &Qualifier::cost);
    for (size_t i = qualifiers.size(); i-- > 0;) {
        std::vector<Qualifier> others = qualifiers;
        others.erase(others.begin() + static_cast<long>(i));
        spend(samples.size() * (others.size() + 2));
        if (search(Cells(samples, others).abstract(samples.cnf()), choose_least, spend).solution)
            qualifiers = std::move(others);
    }
}

} // namespace

std::optional<std::vector<Qualifier>> choose_qualifiers(const Samples& samples, const Cnf& ground,
                                                        const Assignment& ground_solution,
                                                        QualifierPool& pool, Budget& budget) {
    const Spend spend = spending_from(budget);
    Spread spread(ground, ground_solution);
    std::vector<bool> holds(samples.size());
    for (size_t i = 0; i < holds.size(); ++i)
        holds[i] = spread.must_hold(i);
    const std::vector<Contender> general = contenders_among(pool.general(samples, holds), samples, spend);

    std::vector<Qualifier> chosen;
    Cells cells(samples, chosen);
    for (;;) {
        const double harm = spread.run(cells);
        if (harm == 0)
            break;
        const std::vector<Spread::Leap> leaps = spread.leaps(cells);
        std::vector<Qualifier> bounds;
        for (const auto [from, to] : std::span(leaps).first(std::min(leaps.size(), fitted_leap_limit)))
            std::ranges::copy(pool.fitted(samples[from], samples[to]), std::back_inserter(bounds));
        const std::vector<Contender> fitted = contenders_among(std::move(bounds), samples, spend);

        const Contender* best = nullptr;
        double best_merit = 0;
        const auto consider = [&](const Contender& contender) {
            const auto parts = [&](Spread::Leap leap) {
                return contender.truths[leap.from] != contender.truths[leap.to];
            };
            const auto parted = static_cast<double>(std::ranges::count_if(leaps, parts));
            const double bonus = parted / static_cast<double>(leaps.size());
            if (parted == 0 || (harm + bonus) / contender.qualifier.cost <= best_merit)
                return;
            spend(spread.steps() / 2);
            Cells finer = cells;
            finer.split(contender.truths);
            if (const double merit =
                    (std::max(0.0, harm - spread.run(finer)) + bonus) / contender.qualifier.cost;
                merit > best_merit) {
                best = &contender;
                best_merit = merit;
            }
        };
        std::ranges::for_each(general, consider);
        std::ranges::for_each(fitted, consider);
        if (best == nullptr || chosen.size() == qualifier_limit)
            return std::nullopt;
        chosen.push_back(best->qualifier);
        cells.split(best->truths);
    }
    drop_needless(chosen, samples, spend);
    for (const Qualifier& qualifier : chosen)
        if (qualifier.is_fitted)
            pool.note_fitted(qualifier);
    return chosen;
}

} // namespace gradus::pcsp
