#include "static/produce.h"

#include "ir/overloaded.h"
#include "ir/traversal.h"
#include "static/family.h"
#include "static/glimpse.h"
#include "static/producer.h"
#include "static/sameness.h"
#include "static/unchanged.h"

namespace gradus::verifier {
namespace {

constexpr size_t related_loan_limit = 8;

/// The kind of region, and the size of it or of its elements.
std::pair<size_t, uint64_t> unit_of(const ir::Region& region) {
    return {region.node.index(),
            match(
                region.node, [](const ir::Region::Object& object) { return object.place->extent(); },
                [](const auto& range) { return range.pointer->type->stride(); })};
}

} // namespace

void Producer::produce(const ir::Formula& formula, Term guard) {
    for (const ir::Part& part : formula)
        produce(part, guard);
}

void Producer::produce(const ir::Part& part, Term guard) {
    const bool is_heard = production_.on_conjunct && part.conjunct;
    if (guard.is_false() && !production_.on_conjunct)
        return;
    // A precise body must come out as it is written, whatever its reads unfold on the way.
    const bool is_precise_body = instance_ != nullptr && production_.clause.is_precise;
    Heap copy = is_precise_body && part.conjunct && production_.clause.conjuncts[*part.conjunct].reads_memory
                    ? heap_
                    : Heap();
    const Scene scene{.bindings = &production_.bindings,
                      .heap = is_precise_body ? &copy : &heap_,
                      .old_heap = production_.old_heap,
                      .shows_unfoldings = is_heard,
                      .is_hasty = instance_ != nullptr &&
                                  (!is_precise_body || context_.ill_framed.contains(&production_.clause)),
                      .is_assumed = true};
    if (const auto* pure = std::get_if<ir::Part::Pure>(&part.node))
        assume_string_bounds(*pure->condition, scene, guard);
    Evaluator evaluator(context_, scene, guard);
    const auto finish = [&] {
        if (is_heard)
            production_.on_conjunct(*part.conjunct, evaluator.failure());
        // A nested unfolding looks no further, so only an outermost one can tell.
        if (const Outcome& failure = evaluator.failure(); failure && failure->is_read_in_formula &&
                                                          context_.open_unfoldings <= 1 &&
                                                          (is_precise_body || is_heard))
            context_.ill_framed.insert(&production_.clause);
        context_.assume(evaluator.is_defined());
    };
    const auto hold = [&](Resource resource, bool is_loan) {
        finish();
        this->hold(std::move(resource), part, guard, is_loan);
    };
    match(
        part.node,
        [&](const ir::Part::Pure& pure) {
            const Term fact = evaluator.condition(*pure.condition);
            finish();
            context_.assume(implies(guard, fact));
        },
        [&](const ir::Part::Access& access) {
            const bool is_string = std::holds_alternative<ir::Region::String>(access.region.node);
            if (is_string && production_.is_memory_unchanged) {
                Evaluator before(context_,
                                 {.bindings = scene.bindings,
                                  .heap = scene.old_heap,
                                  .old_heap = scene.old_heap,
                                  .is_assumed = true},
                                 guard);
                hold(before.bytes(access.region), access.is_loan);
                return;
            }
            hold(evaluator.bytes(access.region, is_string ? string_contents(part) : nullptr), access.is_loan);
        },
        [&](const ir::Part::Freeable& freeable) { hold(evaluator.right(freeable), false); },
        [&](const ir::Part::Holds& holds) { hold(evaluator.instance(holds.instance), holds.is_loan); },
        [&](const ir::Part::Choice& choice) {
            const Term condition = context_.state.path.simplify(evaluator.condition(*choice.condition));
            finish();
            produce(choice.if_true, guard && condition);
            produce(choice.if_false, guard && !condition);
        },
        [&](const ir::Part::Each& each) {
            const Term low = evaluator.term(each.low);
            const Term high = evaluator.term(each.high);
            Outcome failure = produce_each(part, {low, high}, evaluator, guard);
            if (is_heard)
                production_.on_conjunct(*part.conjunct, evaluator.failure() ? evaluator.failure() : failure);
            context_.assume(evaluator.is_defined());
        });
}

/// How far a string is read depends on the conjunct itself, as in `acc(d[0..n]) && \strlen(d) < n`. Where
/// the conjunct is false it fails anyway, so its reads need to be owned only where it is true.
void Producer::assume_string_bounds(const ir::Expression& condition, Scene scene, Term guard) {
    if (!ir::contains_node<ir::Expression::StringLength>(condition))
        return;
    Heap heap = *scene.heap;
    scene.heap = &heap;
    const Path before = context_.state.path;
    Evaluator evaluator(context_, scene, guard);
    const Term fact = evaluator.condition(condition);
    context_.state.path = before;
    if (evaluator.failure())
        context_.assume(implies(guard, fact));
}

/// Null if the heap may have the string already.
Contents Producer::string_contents(const ir::Part& part) {
    if (instance_ != nullptr)
        return context_.contents.bytes_in(*instance_->snapshot, part);
    return production_.tenure.is_exclusive ? context_.contents.unknown() : nullptr;
}

Tenure Producer::loan_tenure() {
    // A loan of an instance has a group, since the parts of one instance are disjoint.
    if (production_.clause.is_precise)
        return {.permission = Permission::Loan, .group = context_.tick()};
    return context_.attested_tenure(Permission::Read);
}

Resource Producer::filled(Resource resource, const ir::Part& part, Term guard) {
    if (production_.is_memory_unchanged)
        return with_unchanged_contents(context_, *production_.old_heap, std::move(resource), guard);
    if (instance_ == nullptr)
        return with_contents(context_, heap_, std::move(resource), guard);
    if (auto* bytes = std::get_if<Bytes>(&resource))
        bytes->contents = context_.contents.bytes_in(*instance_->snapshot, part);
    if (auto* inner = std::get_if<Folded>(&resource)) {
        inner->snapshot = context_.contents.instance_in(*instance_->snapshot, part);
        inner->generation = instance_->generation + (instance_->predicate->is_recursive ? 1 : 0);
    }
    return resource;
}

void Producer::hold(Resource resource, const ir::Part& part, Term guard, bool is_loan) {
    if (guard.is_false())
        return;
    Chunk chunk{filled(std::move(resource), part, guard), guard,
                is_loan ? loan_tenure() : production_.tenure};
    if (is_in_quantifier_) {
        if (is_loan) // The loans of different elements may overlap.
            chunk.tenure.group = 0;
        if (std::holds_alternative<Folded>(chunk.resource))
            assume_implications(context_, chunk);
        keep(std::move(chunk));
        return;
    }
    if (is_loan && instance_ == nullptr && std::holds_alternative<Bytes>(chunk.resource))
        relate_loan(std::get<ir::Part::Access>(part.node).region, chunk);
    if (instance_ == nullptr && !chunk.tenure.is_exclusive && !is_loan && join_group(chunk))
        return;
    const auto* folded = std::get_if<Folded>(&chunk.resource);
    // A fragile instance would not outlive the next write, but what it owns does.
    if (folded != nullptr && is_fragile(chunk.resource) && !folded->predicate->is_recursive) {
        produce_body(context_, heap_, chunk);
        return;
    }
    if (folded != nullptr && instance_ == nullptr)
        assume_implications(context_, chunk);
    keep(std::move(chunk));
}

/// Two loans of one type may be of the same memory, and then have the same values.
void Producer::relate_loan(const ir::Region& region, const Chunk& loan) {
    if (!context_.prover.uses_solver || loans_.size() >= related_loan_limit)
        return;
    const auto& bytes = std::get<Bytes>(loan.resource);
    for (const auto& [other_region, other] : loans_) {
        const auto& old = std::get<Bytes>(other.resource);
        const Term coincide = loan.guard && other.guard && equal(bytes.start, old.start);
        if (coincide.is_false() || unit_of(region) != unit_of(*other_region))
            continue;
        const Term shared = select(bytes.size <= old.size, bytes.size, old.size);
        context_.assume(
            implies(coincide, have_same_bytes(context_, region, bytes.contents, old.contents, shared)),
            Fact::Kind::Reserve);
    }
    loans_.emplace_back(&region, loan);
}

void Producer::keep(Chunk chunk) {
    if (production_.held != nullptr)
        production_.held->push_back(chunk);
    add(context_, heap_, std::move(chunk));
}

/// If the heap evidently holds the chunk already, that part joins the clause's group instead.
bool Producer::join_group(const Chunk& chunk) {
    const Need need = chunk.tenure.permission == Permission::Own ? Need::Write : Need::Claim;
    const std::optional<Pieces> held = evident_cover(context_, heap_, {chunk.resource, chunk.guard, need});
    if (!held || held->empty() || !held->front().when.is_true())
        return false;
    Heap source = {heap_[held->front().chunk]};
    heap_.erase(heap_.begin() + static_cast<long>(held->front().chunk));
    Piece piece = held->front();
    piece.chunk = 0;
    Chunk part = take(context_, source, {piece}).front();
    part.tenure.group = chunk.tenure.group;
    heap_.insert(heap_.end(), source.begin(), source.end());
    if (!is_timeless(part.resource))
        add(context_, heap_, std::move(part));
    return true;
}

void produce(Context& context, Heap& heap, const Production& production) {
    const unsigned start = context.tick();
    Producer(context, heap, production, nullptr)
        .produce(production.clause.formula, context.terms.truth(true));
    // What a precise clause reads may no longer be held once the clause has been tested.
    if (production.clause.is_precise && production.tenure.is_exclusive)
        drop_assumed_reads(heap, start);
}

void produce_body(Context& context, Heap& heap, const Chunk& instance) {
    const auto& folded = std::get<Folded>(instance.resource);
    const ir::Clause& body = folded.predicate->body;
    const Bindings bindings = bindings_of(context, folded);
    Production production{body, bindings, instance.tenure};
    if (!production.tenure.is_exclusive && production.tenure.group == 0)
        production.tenure.group = context.tick();

    // A precise body reads only what it owns, so it needs no other chunk.
    Heap own;
    ++context.open_unfoldings;
    Producer(context, body.is_precise ? own : heap, production, &folded)
        .produce(body.formula, context.state.path.simplify(instance.guard));
    --context.open_unfoldings;
    for (Chunk& chunk : own)
        add(context, heap, std::move(chunk));
}

void assume_implications(Context& context, const Chunk& instance) {
    if (context.has_spent_effort() && context.stakes() == Stakes::Check)
        return;
    const bool is_recursive = std::get<Folded>(instance.resource).predicate->is_recursive;
    Heap inside;
    produce_body(context, inside, instance);
    if (!is_recursive)
        for (const Chunk& chunk : inside)
            if (instance_in(chunk) != nullptr)
                assume_implications(context, chunk);
}

} // namespace gradus::verifier
