#include "static/infer/arithmetic.h"

#include "ir/print.h"
#include "static/infer/constraints.h"
#include "static/pcsp/formula.h"
#include "static/pcsp/solve.h"
#include "static/smt/quantifier.h"

#include <algorithm>

namespace gradus::infer {
namespace {

/// Contracts tie functions into one problem, of no more than this many.
constexpr size_t group_limit = 12;

// In the solver's units.
constexpr uint64_t work_for_facts = 400'000;
constexpr uint64_t work_for_clause = 300'000;
constexpr uint64_t work_for_operation = 60'000;
constexpr uint64_t work_for_goals_of_function = 500'000;

struct Group {
    Functions functions;
    std::set<const ir::Function*> with_contract; ///< All their callers are among `functions`.
};

/// Lower functions are tied to their callers first.
std::vector<Group> groups_of(const Functions& subjects, const Survey& survey) {
    std::map<std::string_view, size_t> index_of;
    std::vector<std::set<size_t>> members;
    for (const ir::Function* function : subjects) {
        members.push_back({index_of.size()});
        index_of.emplace(function->source_name, index_of.size());
    }
    Functions in_order = subjects;
    std::ranges::stable_sort(in_order, {},
                             [&](const ir::Function* function) { return survey.height(*function); });
    std::set<const ir::Function*> with_contract;
    for (const ir::Function* function : in_order) {
        const Openings& openings = survey.openings(*function);
        if (!openings.has_ensures && !(openings.has_requires && openings.is_closed))
            continue;
        std::set<size_t> joined = members[index_of.at(function->source_name)];
        for (const std::string& caller : survey.callers(function->source_name))
            if (const auto known = index_of.find(caller); known != index_of.end())
                joined.insert(members[known->second].begin(), members[known->second].end());
        if (joined.size() > group_limit)
            continue;
        with_contract.insert(function);
        for (const size_t member : joined)
            members[member] = joined;
    }

    std::vector<Group> groups;
    for (size_t index = 0; index < subjects.size(); ++index) {
        if (*members[index].begin() != index)
            continue;
        Group& group = groups.emplace_back();
        for (const size_t member : members[index]) {
            group.functions.push_back(subjects[member]);
            if (with_contract.contains(subjects[member]))
                group.with_contract.insert(subjects[member]);
        }
    }
    return groups;
}

class GroupSolver {
public:
    GroupSolver(const verifier::ModuleFacts& facts, const Survey& survey, const Group& group)
        : module_facts_(facts), survey_(survey) {
        for (const ir::Function* function : group.functions)
            add_activation(*function, group);
        for (Activation& caller : network_.activations)
            for_each_call(*caller.function->body, [&](const ir::Call& call, ir::BlockId, size_t) {
                const auto callee = std::ranges::find(group.functions, call.callee);
                if (callee != group.functions.end())
                    caller.callees[&call] = {static_cast<size_t>(callee - group.functions.begin())};
            });
    }

    Guesses solve() && {
        if (network_.relations.empty())
            return {};
        Constraints constraints(network_);
        for (const Activation& activation : network_.activations)
            Weaver(network_, activation, constraints).weave(module_facts_);
        known_ = inductive_facts(constraints.problem(), {.work = work_for_facts});

        uint64_t work = work_for_goals_of_function * network_.activations.size();
        for (const bool of_clauses : {true, false})
            for (const Constraint& goal : constraints.all)
                if (goal.obligation && is_of_clause(goal) == of_clauses && work > 0 &&
                    !survey_.openings(module_facts_.module.obligations[*goal.obligation].function).is_hasty &&
                    is_within_reach(constraints, goal))
                    work -= std::min(
                        work, pursue(constraints, goal,
                                     std::min(work, of_clauses ? work_for_clause : work_for_operation)));
        return spelled(constraints);
    }

private:
    void add_activation(const ir::Function& function, const Group& group) {
        Activation& activation = network_.activations.emplace_back(Activation{&function});
        const auto add = [&](Site site, Relation::Role role,
                             Quantities quantities) -> std::optional<RelationId> {
            if (quantities.changing == 0)
                return std::nullopt;
            sites_.push_back(std::move(site));
            return network_.add(activation, role, std::move(quantities));
        };
        const Vocabulary vocabulary(function);
        const Openings& openings = survey_.openings(function);
        const auto is_in_group = [&](const std::string& name) {
            return std::ranges::count(group.functions, name, &ir::Function::source_name) > 0;
        };
        if (group.with_contract.contains(&function)) {
            if (openings.has_requires && openings.is_closed &&
                std::ranges::all_of(survey_.callers(function.source_name), is_in_group))
                activation.entry = add({function.source_name, Site::Kind::Requires}, Relation::Role::Entry,
                                       vocabulary.on_entry());
            if (openings.has_ensures)
                activation.exit = add({function.source_name, Site::Kind::Ensures}, Relation::Role::Return,
                                      vocabulary.on_return());
        }
        const verifier::ControlFlow flow(*function.body);
        for (const auto& [site, head] : survey_.loops_of(function)) {
            const std::vector<const ir::Variable*>& names = function.body->blocks[head].loop_head->visible;
            const Variables visible(names.begin(), names.end());
            if (const verifier::ControlFlow::Cycle* cycle = flow.cycle_at(head))
                if (const auto relation =
                        add(site, Relation::Role::Head, vocabulary.at_head(head, *cycle, &visible)))
                    activation.heads.emplace(head, *relation);
        }
    }

    [[nodiscard]] bool is_of_clause(const Constraint& goal) const {
        return !goal.is_of_memory &&
               module_facts_.module.obligations[*goal.obligation].kind >= ir::ObligationKind::Unreachable;
    }

    /// Whether the goal is about an argument of a relation, or about something that is compared with one.
    [[nodiscard]] bool is_within_reach(const Constraints& constraints, const Constraint& goal) const {
        std::set<uint32_t> near;
        const auto is_near = [&](Term part) { return near.contains(part->id); };
        const auto take_in = [&](Term term) {
            for_each_part(term, [&](Term part) {
                if (part->op == smt::Op::Symbol)
                    near.insert(part->id);
                return part->op != smt::Op::Apply;
            });
        };
        take_in(goal.goal);
        std::vector<Term> comparisons;
        for_each_part(goal.formula, [&](Term part) {
            if (part->is_comparison() && part->operands[0]->op == smt::Op::Sum && has_part(part, is_near))
                comparisons.push_back(part);
            return !part->is_comparison();
        });
        std::ranges::for_each(comparisons, take_in);
        const ir::ObligationKind kind = module_facts_.module.obligations[*goal.obligation].kind;
        return kind == ir::ObligationKind::Unreachable || kind == ir::ObligationKind::Assert ||
               std::ranges::any_of(constraints.applications_in(goal.formula),
                                   [&](const auto& each) { return has_part(each.second, is_near); });
    }

    /// Adds to what is known whatever makes the goal hold, if anything does. Gives the work that it took.
    uint64_t pursue(Constraints& constraints, const Constraint& goal, uint64_t work) {
        pcsp::Problem problem{constraints.terms};
        pcsp::Options options{.work = work};
        std::vector<RelationId> reached;
        const auto add_clause = [&](const Constraint& constraint) {
            for (const auto& [relation, application] : constraints.applications_in(constraint.formula))
                if (std::ranges::find(reached, relation) == reached.end())
                    reached.push_back(relation);
            problem.clauses.push_back(constraint.formula);
        };
        add_clause(goal);
        for (size_t next = 0; next < reached.size(); ++next) {
            problem.unknowns.push_back(constraints.unknowns[reached[next]]);
            options.known.push_back(known_[reached[next]]);
            for (const Constraint& constraint : constraints.all)
                if (constraint.concluded == reached[next])
                    add_clause(constraint);
        }
        if (reached.empty())
            return 0;
        const pcsp::Result result = pcsp::solve(problem, options);
        for (size_t i = 0; i < result.solution.size(); ++i)
            for (const Term fact : pcsp::conjuncts_of(result.solution[i]))
                if (std::ranges::find(known_[reached[i]], fact) == known_[reached[i]].end())
                    known_[reached[i]].push_back(fact);
        return result.work;
    }

    Guesses spelled(const Constraints& constraints) const {
        Guesses guesses;
        for (RelationId relation = 0; relation < known_.size(); ++relation) {
            const std::span changing(constraints.unknowns[relation].parameters.data(),
                                     network_.relations[relation].quantities.changing);
            const auto add = [&](Term fact) {
                const bool is_news = has_part(
                    fact, [&](Term part) { return std::ranges::find(changing, part) != changing.end(); });
                if (const Expr condition = is_news ? constraints.spelled(relation, fact) : nullptr)
                    guesses.push_back({sites_[relation], Guess::Kind::Fact, {{ir::to_string(*condition)}}});
            };
            for (const Term fact : known_[relation]) {
                // The callers of today should not pin a parameter down further than a proof needs.
                if (sites_[relation].kind == Site::Kind::Requires && fact->op == smt::Op::Equals &&
                    fact->operands[0]->op == smt::Op::Symbol) {
                    const Term value = fact->terms->number(fact->constant);
                    add(value <= fact->operands[0]);
                    add(fact->operands[0] <= value);
                } else {
                    add(fact);
                }
            }
        }
        return guesses;
    }

    const verifier::ModuleFacts& module_facts_;
    const Survey& survey_;
    Network network_;
    std::vector<Site> sites_; ///< By RelationId.
    pcsp::Facts known_;
};

} // namespace

Guesses guess_arithmetic(const verifier::ModuleFacts& facts, const Survey& survey,
                         const verifier::Jobs& jobs) {
    const std::vector<Group> groups = groups_of(survey.subjects(facts.module), survey);
    return guess_in_parallel(jobs, groups.size(),
                             [&](size_t index) { return GroupSolver(facts, survey, groups[index]).solve(); });
}

} // namespace gradus::infer
