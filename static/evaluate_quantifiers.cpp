// A quantifier's body is evaluated once, for a binder that may be any value of the range. The run stops at
// the first value that settles the quantifier, so what the evaluation assumes is kept only up to that one.
#include "static/evaluate.h"

#include "ir/traversal.h"
#include "static/contiguous.h"

namespace gradus::verifier {
namespace {

/// A body is evaluated a second time only this near the outside, or the work would double at each level.
constexpr size_t retried_nesting_limit = 2;

} // namespace

std::optional<Bytes> Evaluator::contiguous(const ir::Part::Each& each, const ir::Part& part, Term low,
                                           Term high) {
    if (!is_contiguous(each, part))
        return std::nullopt;
    Bindings bindings = *scene_.bindings;
    bindings.emplace_back(each.bound, Value{low});
    Scene scene = scene_;
    scene.bindings = &bindings;
    Evaluator first(context_, scene, guard_ && low < high);
    const ir::Place& place = *object_named_by(part);
    const Term start = first.bytes(place).start;
    absorb(first);
    return Bytes{start, (high - low) * place.extent()};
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
        trial.assumed = trial.assumed && path.assumed_since(before, context_.terms);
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
