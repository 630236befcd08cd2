#include "static/pcsp/inlining.h"

#include "static/pcsp/elimination.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

/// An unknown stays if a clause that it is copied into could get more than this many of either.
constexpr size_t copied_variable_limit = 2000;
constexpr size_t copied_premise_limit = 12;

class Inliner {
public:
    Inliner(System& system, Budget& budget)
        : system_(system), budget_(budget), given_(std::move(system.clauses)),
          mentions_(system.unknowns.size()), given_rules_(system.unknowns.size()),
          definitions_(system.unknowns.size()) {
        for (const Clause& clause : given_) {
            add(clause);
            if (clause.head() != nullptr)
                given_rules_[clause.head()->unknown].push_back(&clause);
        }
    }

    Solution run() {
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            pass_start_ = clauses_.size();
            for (size_t unknown = 0; unknown < definitions_.size(); ++unknown)
                has_changed |= definitions_[unknown].is_null() && take_out(unknown);
        }
        system_.clauses.clear();
        for (std::optional<Clause>& clause : clauses_)
            if (clause)
                system_.clauses.push_back(std::move(*clause));
        return definitions_;
    }

private:
    void add(Clause clause) {
        for (const Occurrence& occurrence : clause.occurrences)
            if (std::vector<size_t>& list = mentions_[occurrence.unknown];
                list.empty() || list.back() != clauses_.size())
                list.push_back(clauses_.size());
        clauses_.emplace_back(std::move(clause));
    }

    bool take_out(size_t unknown) {
        std::erase_if(mentions_[unknown], [&](size_t index) { return !clauses_[index]; });
        budget_.spend(mentions_[unknown].size());
        // A clause grows once in a pass. A chain is then joined by halves, and not in quadratic time.
        if (!mentions_[unknown].empty() && mentions_[unknown].back() >= pass_start_)
            return false;
        std::vector<size_t> rules;
        std::vector<size_t> users;
        size_t uses = 0;
        for (const size_t index : mentions_[unknown]) {
            const Clause& clause = *clauses_[index];
            const auto count = [&](bool Occurrence::* role) {
                return static_cast<size_t>(
                    std::ranges::count_if(clause.occurrences, [&](const Occurrence& each) {
                        return each.unknown == unknown && each.*role;
                    }));
            };
            const size_t premises = count(&Occurrence::is_premise);
            const bool is_rule = count(&Occurrence::is_conclusion) > 0;
            if (is_rule && (premises > 0 || !clause.is_horn))
                return false;
            (is_rule ? rules : users).push_back(index);
            uses += premises;
        }
        if (uses > 0 && (rules.size() * uses > rules.size() + uses || is_too_large(rules, users, uses) ||
                         would_define_itself(unknown)))
            return false;

        definitions_[unknown] = uses == 0 ? system_.terms.truth(true) : definition_of(unknown);
        std::vector<Clause> taken;
        taken.reserve(rules.size());
        for (const size_t index : rules)
            taken.push_back(*std::exchange(clauses_[index], std::nullopt));
        for (const size_t index : users)
            resolve(*std::exchange(clauses_[index], std::nullopt), unknown, taken);
        return true;
    }

    [[nodiscard]] bool is_too_large(std::span<const size_t> rules, std::span<const size_t> users,
                                    size_t uses) const {
        const auto most = [&](std::span<const size_t> indices, auto measure) {
            size_t greatest = 0;
            for (const size_t index : indices)
                greatest = std::max(greatest, std::invoke(measure, *clauses_[index]));
            return greatest;
        };
        const auto size = [](const Clause& clause) { return clause.variables.size(); };
        const size_t copies = uses - users.size() + 1;
        const size_t premises = most(rules, &Clause::premise_count);
        return most(users, size) + copies * most(rules, size) > copied_variable_limit ||
               (premises > 1 &&
                most(users, &Clause::premise_count) + copies * (premises - 1) > copied_premise_limit);
    }

    /// Definitions come from the given clauses, where there may be a cycle that simplifying has since cut.
    bool would_define_itself(size_t unknown) {
        std::unordered_set<size_t> seen;
        for (std::vector<size_t> pending = {unknown}; !pending.empty();) {
            const size_t next = pending.back();
            pending.pop_back();
            budget_.spend(1);
            for (const Clause* rule : given_rules_[next]) {
                for (const Occurrence& each : rule->occurrences) {
                    if (!rule->is_horn || (each.is_premise && each.unknown == unknown))
                        return true;
                    if (each.is_premise && !definitions_[each.unknown].is_null() &&
                        seen.insert(each.unknown).second)
                        pending.push_back(each.unknown);
                }
            }
        }
        return false;
    }

    /// The least that its given clauses allow.
    Term definition_of(size_t unknown) {
        smt::Terms& terms = system_.terms;
        const std::vector<Term>& parameters = system_.unknowns[unknown].parameters;
        std::vector<Term> cases;
        for (const Clause* rule : given_rules_[unknown]) {
            std::vector<Term> kept = parameters;
            smt::Rewriter unflag;
            for (const Occurrence& each : rule->occurrences) {
                const Unknown& other = system_.unknowns[each.unknown];
                kept.push_back(other.function);
                unflag.replace(each.flag, each.is_premise ? smt::apply(other.function, each.arguments)
                                                          : terms.number(0));
            }
            Elimination eliminate(kept);
            cases.push_back(eliminate.reduce(all_equal(terms, parameters, rule->head()->arguments) &&
                                             unflag(rule->violation)));
            budget_.spend(eliminate.work());
        }
        return terms.any_of(cases);
    }

    void resolve(Clause user, size_t unknown, std::span<const Clause> rules) {
        const auto use = std::ranges::find(user.occurrences, unknown, &Occurrence::unknown);
        if (use == user.occurrences.end()) {
            add(std::move(user));
            return;
        }
        const auto replace_use = [&](Draft draft) {
            smt::Rewriter rewrite;
            rewrite.replace(use->flag, indicator(draft.violation));
            draft.violation = rewrite(user.violation);
            draft.occurrences.insert(draft.occurrences.begin(), user.occurrences.begin(), use);
            draft.occurrences.insert(draft.occurrences.end(), use + 1, user.occurrences.end());
            draft.parts.push_back(user.as_part());
            if (std::optional<Clause> resolvent = finish(std::move(draft), budget_))
                resolve(std::move(*resolvent), unknown, rules);
        };
        for (const Clause& rule : rules)
            replace_use(derivation_by(rule, use->arguments, budget_));
        if (rules.empty())
            replace_use({.violation = system_.terms.truth(false)});
    }

    System& system_;
    Budget& budget_;
    const std::vector<Clause> given_;
    std::deque<std::optional<Clause>> clauses_;
    size_t pass_start_ = 0; ///< The later clauses were made in this pass.
    // By unknown.
    std::vector<std::vector<size_t>> mentions_;
    std::vector<std::vector<const Clause*>> given_rules_;
    Solution definitions_;
};

} // namespace

Solution inline_unknowns(System& system, Budget& budget) {
    return Inliner(system, budget).run();
}

} // namespace gradus::pcsp
