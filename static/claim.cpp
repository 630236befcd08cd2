#include "static/claim.h"

#include "ir/overloaded.h"
#include "ir/queries.h"
#include "static/unfold.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// Folds in a row that take nothing, and folds in all, after which one claim is undecided.
constexpr unsigned idle_fold_limit = 12;
constexpr unsigned fold_limit = 200;
constexpr unsigned showing_limit = 3;

/// Whether the predicate, or one that it names, is not shown to own all that it reads.
bool may_read_elsewhere(const ModuleFacts& facts, const ir::Predicate& predicate,
                        std::set<const ir::Predicate*>& seen) {
    const auto first = facts.unframed.lower_bound({&predicate.body, 0});
    if (first != facts.unframed.end() && first->first == &predicate.body)
        return true;
    return !facts.unframed.empty() && seen.insert(&predicate).second &&
           any_part(predicate.body.formula, [&](const ir::Part& part) {
               const ir::Predicate* named = predicate_in(part);
               return named != nullptr && may_read_elsewhere(facts, *named, seen);
           });
}

/// Such an instance may read ambient memory, and so have turned false while it was held.
Outcome distrust(Context& context, const Resource& resource, Term guard) {
    const auto* instance = std::get_if<Folded>(&resource);
    std::set<const ir::Predicate*> seen;
    if (instance == nullptr || !may_read_elsewhere(context.facts, *instance->predicate, seen) ||
        context.state.path.is_evident(!guard))
        return std::nullopt;
    return unmodelled(context, guard,
                      "'" + instance->predicate->name + "' is not shown to own what it reads");
}

} // namespace

Claimant::Claimant(Context& context, Heap& heap, Need claim_need)
    : claims{heap}, need(claim_need), context_(context), heap_(heap) {
    reset_generations(heap_);
    reset_generations(claims.remaining);
}

Scene Claimant::scene_of(const Bindings& bindings, Heap* old_heap) {
    return {.bindings = &bindings,
            .heap = &heap_,
            .old_heap = old_heap,
            .shortcut = &claims.readable,
            .shows_unfoldings = true,
            .is_assumed = assumes_facts};
}

Demand Claimant::evaluate(const ir::Part& part, const ir::Clause& clause, const Bindings& bindings,
                          Heap* old_heap, Term guard) {
    // Asked first, since a read that fails is assumed, and that can make the path infeasible.
    const bool is_unreached = context_.state.path.is_evident(!guard);
    Evaluator evaluator(context_, scene_of(bindings, old_heap), guard);
    Demand demand{.condition = context_.terms.truth(true)};
    match(
        part.node,
        [&](const ir::Part::Pure& pure) { demand.condition = evaluator.condition(*pure.condition); },
        [&](const ir::Part::Choice& choice) { demand.condition = evaluator.condition(*choice.condition); },
        [&](const ir::Part::Access& access) {
            demand.resource = evaluator.bytes(access.region);
            demand.is_loan = access.is_loan;
        },
        [&](const ir::Part::Freeable& freeable) { demand.resource = evaluator.right(freeable); },
        [&](const ir::Part::Holds& holds) {
            demand.resource = evaluator.instance(holds.instance);
            demand.is_loan = holds.is_loan;
        },
        [](const ir::Part::Each&) {});
    demand.is_defined = evaluator.is_defined();
    demand.sightings = evaluator.sightings();
    demand.failure = evaluator.failure();
    if (!demand.failure && part.conjunct && context_.facts.unframed.contains({&clause, *part.conjunct}))
        demand.failure = unmodelled(context_, guard, "the clause is not shown to own what it reads");
    if (is_unreached)
        demand.failure.reset();
    if (demand.failure || assumes_facts)
        return demand;
    demand.failure = prove(context_, heap_, demand.is_defined, context_.stakes());
    if (demand.failure)
        demand.failure->is_undefined = true;
    return demand;
}

std::pair<Term, Term> Claimant::arm_guards(const ir::Part& choice, Term condition, Term guard) {
    const Term never = context_.terms.truth(false);
    const bool asks_solver = has_resources(choice);
    for (const Term excluded : {!condition, condition}) {
        if (context_.state.path.is_evident(guard, !excluded) ||
            (asks_solver && context_.find(guard && excluded, Depth::Glance).is_impossible())) {
            if (!guard.is_false())
                context_.state.path.note(implies(guard, !excluded));
            return excluded == condition ? std::pair(never, guard) : std::pair(guard, never);
        }
    }
    return {guard && condition, guard && !condition};
}

void Claimant::take_pieces(Resource& resource, const Pieces& pieces, Term guard) {
    if (auto* bytes = std::get_if<Bytes>(&resource)) {
        bytes->contents = contents_of(context_, claims.remaining, pieces);
        claims.readable.push_back({*bytes, guard, {}});
    } else if (auto* instance = std::get_if<Folded>(&resource)) {
        instance->snapshot = snapshot_of(context_, claims.remaining, pieces);
    }
    const Heap taken = take(context_, claims.remaining, pieces);
    claims.taken.insert(claims.taken.end(), taken.begin(), taken.end());
}

Outcome Claimant::claim_held(Resource& resource, Term guard) {
    Cover found = search(context_, claims.remaining, {resource, guard, need});
    if (!found.failure) {
        take_pieces(resource, found.pieces, guard);
        if (!found.pieces.empty() && !is_timeless(resource))
            idle_depth_ = 0;
    }
    return std::move(found.failure);
}

Outcome Claimant::claim(Resource& resource, Term guard) {
    if (Outcome doubt = distrust(context_, resource, guard))
        return doubt;
    Outcome failure = claim_held(resource, guard);
    auto* instance = std::get_if<Folded>(&resource);
    if (!failure || instance == nullptr)
        return failure;
    if (depth_ > 0)
        return claim_instance(*instance, guard);
    folds_ = 0;
    Claims before = claims;
    failure = claim_instance(*instance, guard);
    if (failure)
        claims = std::move(before);
    return failure;
}

/// After a join, an instance may be held on one way here and lie unfolded on another.
Outcome Claimant::claim_instance(Folded& instance, Term guard) {
    for (size_t i = 0; i < instance.arguments.size() && folds_ < fold_limit; ++i)
        if (instance.arguments[i]->op == smt::Op::Select &&
            instance.predicate->parameters[i]->type->is_pointer())
            return claim_by_cases(instance, instance.arguments[i]->operands[0], guard);
    const Pieces pieces = partial_cover(context_, claims.remaining, {instance, guard, need});
    Term is_held = context_.terms.truth(false);
    for (const Piece& piece : pieces)
        is_held = is_held || claims.remaining[piece.chunk].guard;
    Resource held = instance;
    take_pieces(held, pieces, guard);
    Outcome failure = fold(instance, guard && !is_held);
    if (!failure && !pieces.empty())
        instance.snapshot =
            context_.contents.choice(is_held, std::get<Folded>(held).snapshot, instance.snapshot);
    return failure;
}

/// After a join, an argument may point to one structure on one way here, and to another on another.
Outcome Claimant::claim_by_cases(Folded& instance, Term condition, Term guard) {
    std::array<Resource, 2> cases = {instance, instance};
    Outcome failure;
    ++folds_;
    ++depth_;
    for (size_t arm = 0; arm < cases.size() && !failure; ++arm) {
        for (Term& argument : std::get<Folded>(cases.at(arm)).arguments)
            if (argument->op == smt::Op::Select && argument->operands[0] == condition)
                argument = argument->operands[1 + arm];
        failure = claim(cases.at(arm), guard && (arm == 0 ? condition : !condition));
    }
    --depth_;
    if (!failure)
        instance.snapshot = context_.contents.choice(condition, std::get<Folded>(cases[0]).snapshot,
                                                     std::get<Folded>(cases[1]).snapshot);
    return failure;
}

Outcome Claimant::fold(Folded& instance, Term guard) {
    instance.snapshot = context_.contents.snapshot();
    if (idle_depth_ == idle_fold_limit || ++folds_ > fold_limit || context_.has_spent_effort()) {
        Failure failure = failure_from(context_, guard, {});
        failure.why = "'" + instance.predicate->name + "' would have to be folded too deeply";
        return failure;
    }
    const unsigned idle_before = idle_depth_++;
    ++depth_;
    const ir::Clause& body = instance.predicate->body;
    const Bindings bindings = bindings_of(context_, instance);
    // The loans of a function's `requires` may overlap each other, but not what it owns.
    Outcome failure = claim_body(
        {body, bindings, nullptr, *instance.snapshot, instance.predicate, !owns_anything(body.formula)},
        body.formula, guard);
    --depth_;
    instance.snapshot->is_folded = !failure;
    idle_depth_ = std::min(idle_depth_, idle_before);
    return failure;
}

/// Where an error is at stake it goes on past an undecided part, since a later one may be plainly false.
Outcome Claimant::claim_body(const ClaimedBody& body, const ir::Formula& formula, Term guard) {
    Outcome first;
    for (const ir::Part& part : formula) {
        if (guard.is_false())
            break;
        Outcome failure = claim_part(body, part, guard);
        if (!failure)
            continue;
        if (failure->cause == Failure::Cause::Counterexample)
            return failure;
        const bool is_worth_going_on = context_.stakes() == Stakes::Error && folds_ <= fold_limit &&
                                       !context_.has_spent_effort() &&
                                       !std::holds_alternative<ir::Part::Access>(part.node);
        if (!first)
            first = std::move(failure);
        if (!is_worth_going_on)
            break;
    }
    return first;
}

Outcome Claimant::claim_part(const ClaimedBody& body, const ir::Part& part, Term guard) {
    Demand demand = evaluate(part, body.clause, body.bindings, body.old_heap, guard);
    Outcome failure = std::move(demand.failure);
    if (const auto* choice = std::get_if<ir::Part::Choice>(&part.node); choice != nullptr && !failure) {
        const auto [if_true, if_false] = arm_guards(part, demand.condition, guard);
        failure = claim_body(body, choice->if_true, if_true);
        if (failure &&
            (failure->cause == Failure::Cause::Counterexample || context_.stakes() != Stakes::Error))
            return failure;
        Outcome second = claim_body(body, choice->if_false, if_false);
        return second && (!failure || second->cause == Failure::Cause::Counterexample) ? second : failure;
    }
    if (!failure)
        failure = meet(body, part, demand, guard);
    if (failure && failure->sightings.empty() && !failure->inner)
        failure->sightings = demand.sightings;
    if (failure && !failure->inner && part.conjunct && body.predicate != nullptr)
        failure->inner = {body.predicate, &body.clause.conjuncts[*part.conjunct],
                          std::exchange(failure->sightings, {})};
    return failure;
}

Outcome Claimant::meet(const ClaimedBody& body, const ir::Part& part, Demand& demand, Term guard) {
    if (std::holds_alternative<ir::Part::Each>(part.node))
        return claim_each(body, part, guard);
    if (!demand.resource && !assumes_facts)
        return prove(context_, heap_, implies(guard, demand.condition), context_.stakes());
    if (!demand.resource) {
        context_.assume(demand.is_defined && implies(guard, demand.condition));
        return std::nullopt;
    }
    Outcome failure =
        demand.is_loan && body.borrows ? look_at(*demand.resource, guard) : claim(*demand.resource, guard);
    if (failure && demand.is_loan && !body.borrows &&
        !Claimant(context_, heap_, need).look_at(*demand.resource, guard))
        failure = unmodelled(context_, guard, "it may overlap another loan, or what is owned beside it");
    if (!failure)
        record(body.snapshot, part, *demand.resource, guard);
    return failure;
}

Outcome Claimant::look_at(Resource& resource, Term guard) {
    Claimant lender(context_, heap_, Need::Claim);
    lender.assumes_facts = assumes_facts;
    lender.claims.remaining = claims.remaining;
    if (const auto* bytes = std::get_if<Bytes>(&resource))
        admit_constants(context_, lender.claims.remaining, bytes->start);
    return lender.claim(resource, guard);
}

void record(Snapshot& snapshot, const ir::Part& part, const Resource& resource, Term guard) {
    if (const auto* bytes = std::get_if<Bytes>(&resource)) {
        snapshot.bytes[&part] = bytes->contents;
        snapshot.extents[&part] = {guard, bytes->size};
    } else if (const auto* instance = std::get_if<Folded>(&resource)) {
        snapshot.instances[&part] = instance->snapshot;
        snapshot.extents[&part] = {guard, guard->terms->number(0)};
    }
}

Outcome show_instance(Context& context, Heap& heap, const Folded& instance, Term guard) {
    if (evident_cover(context, heap, {instance, guard, Need::Claim}) && !distrust(context, instance, guard))
        return std::nullopt;
    // A body may itself hold an `unfolding` of the next instance, and so on without end.
    if (context.open_showings >= showing_limit)
        return failure_from(context, guard, {});
    ++context.open_showings;
    Resource wanted = instance;
    Outcome failure = Claimant(context, heap, Need::Claim).claim(wanted, guard);
    --context.open_showings;
    return failure;
}

} // namespace gradus::verifier
