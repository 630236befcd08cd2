#include "static/path.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

using smt::Op;

/// How many terms one question about bounds may look at. Past it, a term has its path-independent bounds.
constexpr int bounds_fuel = 200;

unsigned depth_of(const Fact* fact) {
    return fact != nullptr ? fact->depth : 0;
}

/// The facts of one side of a fork.
struct Branch {
    Term decision;
    Term assumption;
    std::vector<Term> reserves;
};

Branch summarise(const Fact* last, const Fact* fork, smt::Terms& terms) {
    std::vector<Term> decisions;
    std::vector<Term> assumptions;
    std::vector<Term> reserves;
    for (; last != fork; last = last->previous)
        (last->kind == Fact::Kind::Decision     ? decisions
         : last->kind == Fact::Kind::Assumption ? assumptions
                                                : reserves)
            .push_back(last->term);
    return {terms.all_of(decisions), terms.all_of(assumptions), std::move(reserves)};
}

} // namespace

const Fact* common_ancestor(const Fact* a, const Fact* b) {
    while (a != b) {
        const Fact*& deeper = depth_of(a) >= depth_of(b) ? a : b;
        deeper = deeper->previous;
    }
    return a;
}

void Path::append(Fact::Kind kind, Term fact) {
    if (!fact.is_true())
        last_ = &arena_->emplace_back(Fact{kind, fact, last_, depth_of(last_) + 1, arena_->size(),
                                           is_approximate() || fact->traits.is_approximate});
}

void Path::add(Fact::Kind kind, Term fact) {
    if (kind == Fact::Kind::Reserve && !fact.is_false()) {
        if (const Interval* known = bounds_.find(fact->id); known == nullptr || !known->at_least(1)) {
            append(kind, fact);
            bounds_.set(fact->id, Interval::point(1));
        }
        return;
    }
    // A decision is kept even so, since it is what tells this path from its sibling.
    if (kind != Fact::Kind::Decision && is_evident(fact))
        return;
    append(kind == Fact::Kind::Decision ? kind : Fact::Kind::Assumption, fact);
    note(fact);
}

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
    const Interval truth = Interval::point(value ? 1 : 0);
    if (const Interval* known = bounds_.find(condition->id); known != nullptr && *known == truth)
        return;
    if (condition->op == Op::AtMost) {
        narrow(condition->operands[0],
               value ? Interval{{}, condition->constant} : Interval{condition->constant + 1, {}});
        return;
    }
    if (condition->op == Op::Equals) {
        const Term core = condition->operands[0];
        const Integer& constant = condition->constant;
        const Interval before = bounds(core);
        if (value)
            narrow(core, Interval::point(constant));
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
    narrow(condition, truth);
}

void Path::narrow(Term core, const Interval& known) {
    const Interval* before = bounds_.find(core->id);
    Interval after = intersection(known, before != nullptr ? *before : core->bounds);
    if (after.is_empty())
        is_infeasible_ = true;
    else if (after != (before != nullptr ? *before : core->bounds))
        bounds_.set(core->id, std::move(after));
}

void Path::bound(Term term, const Interval& known) {
    const auto [core, factor, offset] = as_scaled(term);
    if (core.is_null() || abs(factor) != 1)
        return;
    Interval of_core = Interval::point(-offset * factor);
    of_core.add(factor, known);
    narrow(core, of_core);
}

Interval Path::bounds(Term term, int& fuel) const {
    const Interval* recorded = bounds_.find(term->id);
    if (recorded != nullptr && recorded->low == recorded->high && recorded->is_bounded())
        return *recorded;
    Interval result = recorded != nullptr ? *recorded : term->bounds;
    if (term->operands.empty() || --fuel < 0)
        return result;

    const auto of = [&](Term operand) { return bounds(operand, fuel); };
    if (term->op == Op::Select) {
        const Interval condition = of(term->operands[0]);
        if (condition.low == condition.high)
            return intersection(result, of(term->operands[condition.at_least(1) ? 1 : 2]));
    } else if (term->op == Op::Sum && term->operands.size() > 1) {
        if (const smt::Scaled scaled = as_scaled(term); scaled.core != term) {
            Interval through_core = Interval::point(scaled.offset);
            through_core.add(scaled.factor, of(scaled.core));
            return intersection(result, through_core);
        }
    }
    return intersection(result, bounds_from_operands(*term.operator->(), of));
}

Interval Path::bounds(Term term) const {
    int fuel = bounds_fuel;
    return bounds(term, fuel);
}

bool Path::is_evident(Term condition) const {
    return is_infeasible_ || condition.is_true() || (!condition.is_false() && bounds(condition).at_least(1));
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
    const Interval truth = bounds(condition);
    return truth.low == truth.high ? condition->terms->truth(truth.at_least(1)) : condition;
}

Term Path::join(const Path& other, smt::Terms& terms) {
    const Fact* fork = common_ancestor(last_, other.last_);
    const Branch mine = summarise(last_, fork, terms);
    const Branch theirs = summarise(other.last_, fork, terms);
    last_ = fork;
    append(Fact::Kind::Decision, mine.decision || theirs.decision);
    for (const Branch* branch : {&mine, &theirs}) {
        append(Fact::Kind::Assumption, implies(branch->decision, branch->assumption));
        for (const Term reserve : branch->reserves)
            append(Fact::Kind::Reserve, implies(branch->decision, reserve));
    }

    bounds_.intersect(other.bounds_, smt::hull);
    is_infeasible_ = is_infeasible_ && other.is_infeasible_;
    return mine.decision;
}

} // namespace gradus::verifier
