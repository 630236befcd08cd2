// A quantifier's body is evaluated once, for a binder that may be any value of the range. The run stops at
// the first value that settles the quantifier, so what the evaluation assumes is kept only up to that one.
#include "static/evaluate.h"

#include "ir/queries.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// A body is evaluated a second time only this near the outside, or the work would double at each level.
constexpr size_t retried_nesting_limit = 2;

/// Whether it is the variable, with terms added or taken away.
bool has_summand(const ir::Expression& expression, const ir::Variable* variable) {
    const auto* sum = std::get_if<ir::Expression::Binary>(&expression.node);
    if (sum == nullptr || expression.type->kind != ir::Type::Kind::Exact)
        return variable_in(expression) == variable;
    const bool adds = sum->op == ir::BinaryOp::Add;
    return ((adds || sum->op == ir::BinaryOp::Subtract) && has_summand(*sum->left, variable)) ||
           (adds && has_summand(*sum->right, variable));
}

/// The place of `acc(place)`, if that is what the part is.
const ir::Place* object_of(const ir::Part& part) {
    const auto* access = std::get_if<ir::Part::Access>(&part.node);
    const auto* object = access != nullptr ? std::get_if<ir::Region::Object>(&access->region.node) : nullptr;
    return object != nullptr ? object->place.get() : nullptr;
}

/// The `i` of `a[i]`.
const ir::Expression* subscript_of(const ir::Place& place) {
    if (const auto* element = std::get_if<ir::Place::Element>(&place.node))
        return element->index.get();
    const auto* pointee = std::get_if<ir::Place::Pointee>(&place.node);
    const auto* sum =
        pointee != nullptr ? std::get_if<ir::Expression::Binary>(&pointee->pointer->node) : nullptr;
    const bool is_element =
        sum != nullptr && sum->op == ir::BinaryOp::PointerAdd && sum->left->type->stride() == place.extent();
    return is_element ? sum->right.get() : nullptr;
}

} // namespace

bool is_contiguous(const ir::Part::Each& each, const ir::Part& part) {
    const ir::Place* place = object_of(part);
    const ir::Expression* subscript = place != nullptr ? subscript_of(*place) : nullptr;
    if (subscript == nullptr || !has_summand(*subscript, each.bound))
        return false;
    unsigned mentions = 0;
    for_each_operand(part, [&](const ir::Expr& operand) {
        contains(*operand, [&](const ir::Expression& inner) {
            mentions += variable_in(inner) == each.bound ? 1 : 0;
            return false;
        });
    });
    return mentions == 1;
}

std::optional<Bytes> Evaluator::contiguous(const ir::Part::Each& each, const ir::Part& part, Term low,
                                           Term high) {
    if (!is_contiguous(each, part))
        return std::nullopt;
    Bindings bindings = *scene_.bindings;
    bindings.emplace_back(each.bound, Value{low});
    Scene scene = scene_;
    scene.bindings = &bindings;
    Evaluator first(context_, scene, guard_ && low < high);
    const ir::Place& place = *object_of(part);
    const Term start = first.bytes(place).start;
    absorb(first);
    return Bytes{start, (high - low) * place.extent()};
}

Term assumed_since(const Path& path, const Path& before, smt::Terms& terms) {
    std::vector<Term> facts;
    for (const Fact* fact = path.last(); fact != before.last(); fact = fact->previous)
        if (fact->kind != Fact::Kind::Reserve)
            facts.push_back(fact->term);
    return terms.all_of(facts);
}

struct Evaluator::Trial {
    Term binder;
    Term settles; ///< The body is true, in an `\exists`, or false.
    Term assumed; ///< Of the functions that the body applies.
    Outcome failure;
    std::vector<Sighting> sightings;
};

/// With an `earlier` trial, the body is evaluated only where that says the run gets to.
Evaluator::Trial Evaluator::try_body(const E::Quantifier& quantifier, Term low, Term high,
                                     const Trial* earlier) {
    Path& path = context_.state.path;
    const Path before = path;
    const Interval values{path.bounds(low).low, path.bounds(high + -1).high};
    Trial trial{context_.terms.binder(values.is_empty() ? Interval() : values)};
    Term is_reached = guard_ && low <= trial.binder && trial.binder < high;
    if (earlier != nullptr)
        is_reached = is_reached && trial.binder <= first(earlier->binder, low, high, earlier->settles);

    Bindings bindings = *scene_.bindings;
    bindings.emplace_back(quantifier.bound, Value{trial.binder});
    Heap heap = *scene_.heap;
    Heap old_heap = scene_.old_heap != nullptr ? *scene_.old_heap : Heap();
    Scene scene = scene_;
    scene.bindings = &bindings;
    scene.heap = &heap;
    scene.old_heap = &old_heap;
    const smt::BinderScope scope(trial.binder);

    Evaluator inner(context_, scene, is_reached);
    inner.is_old_ = is_old_;
    const Term truth = inner.condition(*quantifier.body);
    trial.settles = quantifier.is_universal ? !truth : truth;
    trial.failure = std::move(inner.failure_);
    if (!trial.failure && !scene_.is_assumed) {
        trial.failure = prove(context_, heap, inner.is_defined_, context_.stakes());
        if (trial.failure) {
            trial.failure->is_undefined = true;
            trial.failure->sightings = inner.sightings_;
        }
    }
    trial.sightings = std::move(inner.sightings_);

    trial.assumed = inner.is_defined_;
    if (truth->needs_instances && context_.applications)
        trial.assumed = trial.assumed && assumed_since(path, before, context_.terms);
    path = before;
    return trial;
}

Term Evaluator::quantifier(const E::Quantifier& quantifier) {
    const Term low = term(quantifier.low);
    const Term high = term(quantifier.high);
    if (context_.state.path.is_evident(guard_, high <= low))
        return context_.terms.truth(quantifier.is_universal);

    Trial trial = try_body(quantifier, low, high, nullptr);
    if (trial.failure && (scene_.shows_unfoldings || !scene_.is_assumed) && !failure_) {
        if (context_.terms.open_binders.size() < retried_nesting_limit)
            trial.failure = try_body(quantifier, low, high, &trial).failure;
        else
            trial.failure->cause = Failure::Cause::Undecided;
    }
    if (trial.failure)
        fail(std::move(*trial.failure));

    const Term stop = first(trial.binder, low, high, trial.settles);
    if (!trial.assumed.is_true())
        context_.assume(
            implies(guard_, for_all(trial.binder, low, select(stop < high, stop + 1, high), trial.assumed)));
    for (const Sighting& sighting : trial.sightings)
        if (quantifier.is_universal || !mentions(sighting.value, trial.binder))
            sightings_.push_back({sighting.expression,
                                  smt::substitute(sighting.value, {{trial.binder, stop}}), sighting.is_old});
    const Term goes_through = for_all(trial.binder, low, high, !trial.settles);
    return quantifier.is_universal ? goes_through : !goes_through;
}

} // namespace gradus::verifier
