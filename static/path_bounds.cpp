// The intervals that follow from the facts of a path without a solver.
#include "static/path.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

using smt::Op;

/// How many terms one question may look inside: to bound an integer, to decide a condition, and to decide
/// the condition of a Select on the way.
constexpr int integer_fuel = 40;
constexpr int boolean_fuel = 32;
constexpr int glance_fuel = 3;
/// A long sum counts as several terms.
constexpr size_t summands_per_fuel = 4;

/// The bounds of a longer sum say little about its summands.
constexpr size_t propagation_limit = 3;
/// The earlier comparisons that a new bound on a term is passed through.
constexpr size_t relation_limit = 3;

} // namespace

void Path::note(Term consequence) {
    if (is_evident(!consequence))
        is_infeasible_ = true;
    else
        learn(consequence, true);
}

void Path::learn(Term condition, bool value) {
    if (condition->op == Op::Not) {
        learn(condition->operands[0], !value);
        return;
    }
    const Interval certain = Interval::point(value ? 1 : 0);
    if (recorded(condition) == certain)
        return;
    if (condition->op == Op::AtMost) {
        narrow_with_summands(condition->operands[0], value ? Interval{{}, condition->constant}
                                                           : Interval{condition->constant + 1, {}});
        return;
    }
    if (condition->op == Op::Equals) {
        const Term core = condition->operands[0];
        const Integer& constant = condition->constant;
        const Interval before = bounds(core);
        if (value)
            narrow_with_summands(core, Interval::point(constant));
        else if (before.low == constant)
            narrow(core, {constant + 1, {}});
        else if (before.high == constant)
            narrow(core, {{}, constant - 1});
    } else if (value) {
        for (const Term conjunct : condition->operands)
            learn(conjunct, true);
    } else if (condition->operands.size() == 2) {
        for (size_t i = 0; i < 2; ++i)
            if (is_evident(condition->operands[i]))
                learn(condition->operands[1 - i], false);
    }
    narrow(condition, certain);
}

void Path::narrow_with_summands(Term core, const Interval& known) {
    narrow(core, known);
    if (core->op != Op::Sum) {
        narrow_relatives(core, core);
        return;
    }
    if (core->operands.size() > propagation_limit)
        return;
    narrow_summands(core, known);
    if (core->operands.size() > 2)
        return;
    for (const Term summand : core->operands) {
        narrow_relatives(summand, core);
        auto& relations = arena_->relations[summand->id];
        if (std::ranges::find(relations, core) != relations.end())
            continue;
        if (relations.size() == relation_limit)
            relations.erase(relations.begin());
        relations.push_back(core);
    }
}

/// From a new bound on `y` and an earlier `x - y <= 0`, it bounds `x`. `source` gave the new bound.
void Path::narrow_relatives(Term term, Term source) {
    if (const auto relations = arena_->relations.find(term->id); relations != arena_->relations.end())
        for (const Term relation : relations->second)
            if (const Interval* known = bounds_.find(relation->id); known != nullptr && relation != source)
                narrow_summands(relation, Interval(*known));
}

/// From `x - y <= 0` and a bound on `y`, it bounds `x`, which may be a sum of two.
void Path::narrow_summands(Term core, const Interval& known) {
    for (size_t i = 0; i < core->operands.size(); ++i) {
        Interval share = known;
        for (size_t other = 0; other < core->operands.size(); ++other)
            if (other != i)
                share.add(-core->coefficients[other], bounds(core->operands[other]));
        Interval scaled = Interval::point(0);
        scaled.add(core->coefficients[i].sign(), share);
        narrow(core->operands[i], floor_divide(scaled, abs(core->coefficients[i])));
        if (core->operands.size() > 2) {
            Interval rest = known;
            rest.add(-core->coefficients[i], bounds(core->operands[i]));
            const Term others = core - core->operands[i] * core->coefficients[i];
            if (!bounds(others).within(rest))
                bound(others, rest);
        }
    }
}

void Path::narrow(Term core, const Interval& known) {
    const Interval before = recorded(core);
    Interval after = intersection(known, before);
    if (after.is_empty())
        is_infeasible_ = true;
    else if (after != before)
        bounds_.set(core->id, std::move(after));
}

void Path::bound(Term term, const Interval& known) {
    const auto [core, factor, offset] = as_scaled(term);
    if (core.is_null() || abs(factor) != 1)
        return;
    Interval of_core = Interval::point(-offset * factor);
    of_core.add(factor, known);
    narrow(core, of_core);
    // A later sum may have these summands and others, and there may be no fuel then to look inside them.
    if (core->op == Op::Sum)
        for (const Term summand : core->operands)
            if (!summand->operands.empty() && bounds_.find(summand->id) == nullptr)
                narrow(summand, bounds(summand));
}

Interval Path::recorded(Term term) const {
    const Interval* known = bounds_.find(term->id);
    return known != nullptr ? *known : term->bounds;
}

Interval Path::integer_bounds(Term term, int& fuel) const {
    Interval known = recorded(term);
    if (term->operands.empty() || --fuel < 0)
        return known;
    fuel -= static_cast<int>(term->operands.size() / summands_per_fuel);
    const auto of = [&](Term operand) { return integer_bounds(operand, fuel); };
    if (term->op == Op::Select) {
        int glance = glance_fuel;
        if (const std::optional<bool> choice = truth(term->operands[0], glance, 0))
            return intersection(known, of(term->operands[*choice ? 1 : 2]));
    } else if (term->op == Op::Sum && term->operands.size() > 1) {
        if (const smt::Scaled scaled = as_scaled(term); scaled.core != term) {
            Interval through_core = Interval::point(scaled.offset);
            through_core.add(scaled.factor, of(scaled.core));
            return intersection(known, through_core);
        }
    }
    return intersection(known, bounds_from_operands(*term, of));
}

Interval Path::bounds(Term term) const {
    int fuel = integer_fuel;
    return integer_bounds(term, fuel);
}

/// Each comparison gets `depth` as the fuel for its operand.
std::optional<bool> Path::truth(Term condition, int& fuel, int depth) const {
    const auto as_truth = [](const Interval& value) {
        return value.low == value.high ? std::optional(value.at_least(1)) : std::nullopt;
    };
    if (const std::optional<bool> known = as_truth(recorded(condition)))
        return known;
    if (condition->op == Op::Not) {
        const std::optional<bool> denied = truth(condition->operands[0], fuel, depth);
        return denied ? std::optional(!*denied) : std::nullopt;
    }
    if (--fuel < 0)
        return std::nullopt;
    if (condition->op == Op::All) {
        std::optional<bool> all = true;
        for (auto conjunct = condition->operands.begin();
             conjunct != condition->operands.end() && all != false; ++conjunct)
            if (const std::optional<bool> each = truth(*conjunct, fuel, depth); each != true)
                all = each;
        return all;
    }
    const auto compared = [&](int effort) {
        return as_truth(
            bounds_from_operands(*condition, [&](Term core) { return integer_bounds(core, effort); }));
    };
    const std::optional<bool> at_once = compared(0);
    return at_once || depth == 0 ? at_once : compared(depth);
}

std::optional<bool> Path::truth(Term condition) const {
    int fuel = boolean_fuel;
    return truth(condition, fuel, integer_fuel);
}

bool Path::is_evident(Term condition) const {
    return is_infeasible_ || truth(condition) == true;
}

bool Path::is_evident(Term premise, Term conclusion) const {
    if (premise == conclusion || is_evident(conclusion))
        return true;
    if (premise.is_true())
        return false;
    Path narrowed = *this;
    narrowed.note(premise);
    return narrowed.is_evident(conclusion);
}

Term Path::simplify(Term condition) const {
    const std::optional<bool> known = truth(condition);
    return known ? condition->terms->truth(*known) : condition;
}

} // namespace gradus::verifier
