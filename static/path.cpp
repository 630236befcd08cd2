#include "static/path.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// Each join rewrites the reserve facts of its branches. More than this become one, so that a row of joins
/// takes linear time.
constexpr size_t reserve_limit = 24;

/// The facts of one side of a fork.
struct Branch {
    Term decision;
    Term assumption;
    std::vector<Term> reserves;
    std::vector<Deferral> deferrals;
};

Branch summarise(const Fact* last, const Fact* fork, smt::Terms& terms) {
    std::vector<Term> decisions;
    std::vector<Term> assumptions;
    std::vector<Term> reserves;
    std::vector<Deferral> deferrals;
    for (; last != fork; last = last->previous) {
        if (last->deferral.facts != nullptr) {
            deferrals.push_back(last->deferral);
            continue;
        }
        (last->kind == Fact::Kind::Decision     ? decisions
         : last->kind == Fact::Kind::Assumption ? assumptions
                                                : reserves)
            .push_back(last->term);
    }
    if (reserves.size() > reserve_limit)
        reserves = {terms.all_of(reserves)};
    return {terms.all_of(decisions), terms.all_of(assumptions), std::move(reserves), std::move(deferrals)};
}

} // namespace

const Fact* common_ancestor(const Fact* a, const Fact* b) {
    while (a != b) {
        const Fact*& deeper = depth_of(a) >= depth_of(b) ? a : b;
        deeper = deeper->previous;
    }
    return a;
}

Term Fact::broken_by(const smt::Model& model) const {
    if (deferral.facts == nullptr)
        return model.meets(term) ? Term() : term;
    const Term broken = model.meets(!deferral.premise) ? Term() : deferral.facts->first_broken(model);
    return broken.is_null() ? broken : implies(deferral.premise, broken);
}

void Path::append(Fact::Kind kind, Term fact, Deferral deferral) {
    const size_t deferred = deferral.facts != nullptr ? deferral.facts->count : 0;
    if (fact.is_true() && deferred == 0)
        return;
    const uint32_t newest = deferred > 0 || fact->needs_instances ? UINT32_MAX : fact->id;
    last_ = &arena_->facts.emplace_back(
        Fact{kind, fact, last_, depth_of(last_) + 1, arena_->facts.size(),
             is_approximate() || fact->traits.is_approximate, deferral, deferred_facts() + deferred,
             last_ != nullptr ? std::max(newest, last_->newest_term) : newest});
}

void Path::append(const Deferral& deferral) {
    append(Fact::Kind::Reserve, deferral.premise->terms->truth(true), deferral);
}

void Path::defer(Term premise, Deferred facts) {
    append({premise, &arena_->deferred.emplace_back(std::move(facts))});
}

void Path::add(Fact::Kind kind, Term fact) {
    if (kind == Fact::Kind::Reserve && !fact.is_false()) {
        if (!recorded(fact).at_least(1)) {
            append(kind, fact);
            if (fact->op != smt::Op::Not || fact->operands[0]->op != smt::Op::All)
                note(fact);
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

Term Path::assumed_since(const Path& before, smt::Terms& terms) const {
    std::vector<Term> facts;
    for (const Fact* fact = last_; fact != before.last(); fact = fact->previous)
        if (fact->kind != Fact::Kind::Reserve)
            facts.push_back(fact->term);
    return terms.all_of(facts);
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
        for (const auto& [premise, facts] : branch->deferrals)
            append({branch->decision && premise, facts});
    }

    bounds_.intersect(other.bounds_, smt::hull);
    is_infeasible_ = is_infeasible_ && other.is_infeasible_;
    return mine.decision;
}

} // namespace gradus::verifier
