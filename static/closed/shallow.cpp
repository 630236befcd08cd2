#include "static/closed/shallow.h"

#include "ir/overloaded.h"
#include "ir/queries.h"

#include <algorithm>

namespace gradus::verifier::closed {
namespace {

constexpr size_t most_cases = 64;
constexpr size_t most_parts_left = 200;

void count_parts(const ir::Formula& formula, bool is_in_recursive, size_t& count) {
    ir::for_each_part(formula, [&](const ir::Part& part) {
        const ir::Predicate* predicate = predicate_in(part);
        if (++count <= most_parts_left && predicate != nullptr &&
            !(is_in_recursive && predicate->is_recursive))
            count_parts(predicate->body.formula, is_in_recursive || predicate->is_recursive, count);
    });
}

/// It goes through the clause from left to right, and may assume all that comes earlier: the check passes
/// only if that holds.
class ShallowProver {
public:
    ShallowProver(Terms& terms, const Goal& goal, const Parts& opened, size_t& effort)
        : terms_(terms), goal_(goal), opened_(opened), effort_(effort) {}

    Attempt prove(const Knowledge& known) && {
        const bool is_proved = prove_case({known, {{goal_.site.clause->formula, goal_.values}}});
        return {is_proved, suspect_};
    }

private:
    /// The rest of a conjunction.
    struct Task {
        std::span<const ir::Part> parts;
        Values values;
        /// In the body of a predicate: whether the conjunct of the clause that it stands for is proved.
        std::optional<bool> is_proved;
        bool is_in_recursive = false;
    };

    struct Named {
        Region region;
        const ir::Part* openable = nullptr;
    };

    struct Case {
        Knowledge known;
        std::vector<Task> tasks;
        std::vector<Named> named;
    };

    bool prove_case(Case at) {
        effort_ += at.known.size();
        if (++cases_ > most_cases)
            return false;
        while (!at.tasks.empty() && !at.known.is_contradictory()) {
            Task task = at.tasks.back();
            if (task.parts.empty()) {
                at.tasks.pop_back();
                continue;
            }
            at.tasks.back().parts = task.parts.subspan(1);
            if (!prove_part(at, task.parts.front(), task))
                return false;
        }
        return true;
    }

    bool prove_part(Case& at, const ir::Part& part, const Task& task) {
        const auto is_proved = [&] {
            return task.is_proved ? *task.is_proved
                                  : goal_.verdicts.of_obligation[goal_.site.first + *part.conjunct].status ==
                                        ir::Status::Proved;
        };
        return match(
            part.node,
            [&](const ir::Part::Pure& pure) {
                at.known.assume(at.known.truth(pure.condition, task.values));
                return true;
            },
            [&](const ir::Part::Access& access) {
                const Region region = at.known.region_of(access, task.values);
                at.known.assume(terms_.truth(region.records->root));
                return name(at, {region}, is_proved());
            },
            [&](const ir::Part::Holds& holds) {
                const Term instance = terms_.instance(holds.instance, task.values, at.known.versions);
                const ir::Predicate& predicate = *holds.instance.predicate;
                const ir::Part* openable = task.is_in_recursive ? nullptr : &part;
                if (predicate.is_recursive && !opened_.contains(openable))
                    return name(at, {at.known.region_of(instance), openable}, is_proved());
                at.tasks.push_back({predicate.body.formula, terms_.parameters_of(instance), is_proved(),
                                    task.is_in_recursive || predicate.is_recursive});
                return true;
            },
            [&](const ir::Part::Choice& choice) { return !has_resources(part) || choose(at, choice, task); },
            [](const auto&) { return false; });
    }

    /// Where the condition is open, one arm becomes a case of its own.
    bool choose(Case& at, const ir::Part::Choice& choice, const Task& task) {
        const Literal condition = at.known.truth(choice.condition, task.values);
        const auto enter = [&](Case& each, bool is_true) {
            each.known.assume(is_true ? condition : !condition);
            each.tasks.emplace_back(task).parts = is_true ? choice.if_true : choice.if_false;
        };
        const std::optional<bool> is_true = at.known.decide(condition);
        if (!is_true) {
            Case other = at;
            enter(other, false);
            if (!prove_case(std::move(other)))
                return false;
        }
        enter(at, is_true.value_or(true));
        return true;
    }

    bool name(Case& at, const Named& next, bool is_proved) {
        if (!is_proved) {
            suspect_ = next.openable;
            if (next.region.instance && !at.known.holds(*next.region.instance))
                return false;
            for (const Named& earlier : at.named) {
                const bool is_tested = !earlier.region.instance && !next.region.instance;
                if (is_tested || at.known.are_apart(earlier.region, next.region))
                    continue;
                suspect_ = earlier.openable != nullptr ? earlier.openable : next.openable;
                return false;
            }
        }
        at.named.push_back(next);
        return true;
    }

    Terms& terms_;
    const Goal& goal_;
    const Parts& opened_;
    size_t& effort_;
    size_t cases_ = 0;
    const ir::Part* suspect_ = nullptr;
};

} // namespace

Attempt prove_shallow(Terms& terms, const Knowledge& known, const Goal& goal, const Parts& opened,
                      size_t& effort) {
    return ShallowProver(terms, goal, opened, effort).prove(known);
}

bool can_be_shallow(const ir::Clause& clause) {
    size_t count = 0;
    count_parts(clause.formula, false, count);
    return count <= most_parts_left;
}

} // namespace gradus::verifier::closed
