// Producing a `\forall` that owns: its contiguous parts become ranges, and the rest become families.
#include "static/producer.h"

#include "static/contiguous.h"
#include "static/family.h"

namespace gradus::verifier {

/// Gives the first read in the body that the heap did not cover.
Outcome Producer::produce_each(const ir::Part& part, const Range& range, Evaluator& evaluator, Term guard) {
    const auto& each = std::get<ir::Part::Each>(part.node);
    const auto [low, high] = range;
    const auto has = [&](Term index) { return guard && range.first <= index && index < range.second; };
    Outcome failure = production_.on_conjunct ? first_uncovered_read(part, low, has) : Outcome();
    hold_ranges(each, range, evaluator, guard);

    const Term index = context_.terms.binder({});
    const Term is_member = has(index);
    Heap elements;
    const Term facts = at_element(part, index, is_member, [&](Producer& body, Production& production) {
        production.held = &elements;
        for (const ir::Part& inner : each.body)
            if (!is_contiguous(each, inner))
                body.produce(inner, context_.terms.truth(true));
    });
    context_.assume(for_all(index, low, high, implies(guard, facts)));
    Heap families;
    for (Chunk& chunk : elements) {
        chunk.guard = is_member && chunk.guard;
        if (!is_timeless(chunk.resource))
            keep(families.emplace_back(family_of(context_, index, std::move(chunk))));
    }
    if (failure && failure->missing && may_be_element(families, *failure->missing)) {
        failure->cause = Failure::Cause::Unmodelled;
        failure->why = "it may read what the quantifier owns at another index";
    }
    return failure;
}

void Producer::hold_ranges(const ir::Part::Each& each, const Range& range, Evaluator& evaluator, Term guard) {
    for (const ir::Part& inner : each.body)
        if (const std::optional<Bytes> bytes = evaluator.contiguous(each, inner, range.first, range.second))
            hold(*bytes, inner, guard, std::get<ir::Part::Access>(inner.node).is_loan);
}

/// The reads of the body are judged as a run meets them: with only the earlier elements of its ranges named.
Outcome Producer::first_uncovered_read(const ir::Part& part, Term low, const std::function<Term(Term)>& has) {
    const auto& each = std::get<ir::Part::Each>(part.node);
    const Term always = context_.terms.truth(true);
    const Term index = context_.terms.binder({});
    Outcome failure;
    at_element(part, index, has(index), [&](Producer& body, Production& production) {
        production.on_conjunct = [&](unsigned, const Outcome& unread) {
            failure = failure ? failure : unread;
        };
        Evaluator earlier(context_, {&production_.bindings, &body.heap_, production.old_heap}, always);
        body.hold_ranges(each, {low, index}, earlier, always);
        body.produce(each.body, always);
    });
    return failure;
}

/// Lets `work` produce the body at a binder, on copies of the heaps and the path. Gives what it assumed.
Term Producer::at_element(const ir::Part& part, Term index, Term is_member,
                          const std::function<void(Producer&, Production&)>& work) {
    Path& path = context_.state.path;
    const Path before = path;
    path.add(Fact::Kind::Assumption, is_member);
    const smt::BinderScope scope(index);
    Bindings bindings = production_.bindings;
    bindings.emplace_back(std::get<ir::Part::Each>(part.node).bound, Value{index});
    Heap heap = heap_;
    Heap old_heap = production_.old_heap != nullptr ? *production_.old_heap : Heap();
    Production production{.clause = production_.clause,
                          .bindings = bindings,
                          .tenure = production_.tenure,
                          .old_heap = &old_heap,
                          .is_memory_unchanged = production_.is_memory_unchanged};
    std::optional<Folded> instance;
    if (instance_ != nullptr) {
        instance = *instance_;
        instance->snapshot =
            context_.contents.element_in(*context_.contents.instance_in(*instance_->snapshot, part), index);
    }
    Producer producer(context_, heap, production, instance ? &*instance : nullptr);
    producer.is_in_quantifier_ = true;
    work(producer, production);
    const Term facts = path.assumed_since(before, context_.terms);
    path = before;
    return facts;
}

} // namespace gradus::verifier
