#include "ir/interpreter/evaluator.h"
#include "ir/overloaded.h"
#include "ir/traversal.h"

namespace gradus::interpreter {
namespace {

using ir::Part;

void collect_applied(const ir::SpecFunction& function, std::set<const ir::SpecFunction*>& found) {
    for_each_expression(*function.body, [&](const ir::Expression& part) {
        const auto* apply = std::get_if<ir::Expression::Apply>(&part.node);
        if (apply != nullptr && found.insert(apply->function).second)
            collect_applied(*apply->function, found);
    });
}

} // namespace

Footprint Evaluator::test(const ir::Clause& clause, Use use) {
    Footprint footprint;
    unsigned conjunct = 0;
    Walk state{.footprint = footprint, .loans_exclude_owned = clause.is_precise, .conjunct = &conjunct};
    if (use == Use::Assertion || use == Use::Definition)
        state.source = view_;
    View view = view_;
    if (use == Use::FramedPostcondition)
        view = {.owned = &footprint.owned, .borrowed = &machine_.ownership.loans()};
    else if (clause.is_precise && (use == Use::Precondition || use == Use::Definition))
        view = {.owned = &footprint.owned, .borrowed = &footprint.borrowed};
    const Scoped framing(view_, view);
    try {
        walk(clause.formula, state);
    } catch (Unmet& unmet) {
        unmet.conjunct = conjunct;
        throw;
    }
    return footprint;
}

void Evaluator::walk(const ir::Formula& formula, Walk& state) {
    for (const Part& part : formula) {
        if (state.conjunct != nullptr && part.conjunct)
            *state.conjunct = *part.conjunct;
        match(
            part.node,
            [&](const Part::Pure& pure) {
                if (!is_true(*pure.condition))
                    throw Unmet{"it is false"};
            },
            [&](const Part::Access& access) {
                if (const std::optional<Span> span = region(access.region, state))
                    claim(*span, access.is_loan, state);
            },
            [&](const Part::Freeable& freeable) { claim(right_to_free(freeable), false, state); },
            [&](const Part::Holds& holds) {
                if (holds.is_loan)
                    borrow(holds.instance, state);
                else
                    walk(holds.instance, state);
            },
            [&](const Part::Choice& choice) {
                walk(is_true(*choice.condition) ? choice.if_true : choice.if_false, state);
            },
            [&](const Part::Each& each) {
                all_in_range(each.bound, *each.low, *each.high, [&] {
                    walk(each.body, state);
                    return true;
                });
            });
    }
}

void Evaluator::walk(const ir::Instance& instance, const Walk& outer) {
    const ir::Predicate& predicate = *instance.predicate;
    const std::vector<Value> arguments = values(instance.arguments);
    // An instance that needs itself, and owns nothing on the way, would go on to any depth.
    if (monitor_.is_deepest())
        for (const OpenInstance* open = open_instance_; open != nullptr; open = open->outer)
            if (open->predicate == &predicate && *open->arguments == arguments)
                throw Unmet{"a predicate instance depends on itself"};

    const Monitor::Level level(monitor_);
    const OpenInstance opened{&predicate, &arguments, open_instance_};
    const Scoped open(open_instance_, &opened);
    const Bindings parameters(machine_, predicate.parameters, arguments);
    const SpanSet& owned = outer.footprint.owned;
    const Scoped framing(view_, predicate.body.is_precise ? View{&owned, owned.count()} : view_);
    Walk state = outer;
    state.conjunct = nullptr;
    walk(predicate.body.formula, state);
}

void Evaluator::borrow(const ir::Instance& instance, Walk& state) {
    Footprint inside;
    walk(instance, {inside, state.source.value_or(View())});
    for (const Span& span : inside.owned.spans())
        claim(span, true, state);
}

void Evaluator::assert_instance(const ir::Instance& instance) {
    Footprint inside;
    walk(instance, {inside, view_});
}

/// Nothing if it is empty.
std::optional<Span> Evaluator::region(const ir::Region& region, const Walk& state) {
    using Extent = std::pair<uint64_t, Integer>;
    const auto [address, size] = match(
        region.node,
        [&](const ir::Region::Object& object) {
            return Extent(position(*object.place).address, object.place->extent());
        },
        [&](const ir::Region::Range& range) {
            const uint64_t pointer = word(value(*range.pointer));
            const Integer low = integer(value(*range.low));
            const uint64_t stride = range.pointer->type->stride();
            return Extent(advance(pointer, word(low) * stride), (integer(value(*range.high)) - low) * stride);
        },
        [&](const ir::Region::String& string) {
            const uint64_t pointer = word(value(*string.pointer));
            return Extent(pointer, string_length(pointer, state.source.value_or(View())) + 1);
        });
    if (size <= 0)
        return std::nullopt;
    const std::optional<Span> span =
        machine_.memory.span(address, size < ir::address_limit ? word(size) : ir::address_limit);
    if (!span)
        throw Unmet{"it names memory outside any live object"};
    return span;
}

Span Evaluator::right_to_free(const Part::Freeable& freeable) {
    const uint64_t address = word(value(*freeable.pointer));
    const Integer size = integer(value(*freeable.count)) * freeable.pointer->type->stride();
    const std::optional<Span> right = machine_.memory.right_to_free(address);
    if (!right || right->object->size != size)
        throw Unmet{"it names no live heap block of that size"};
    return *right;
}

void Evaluator::claim(const Span& span, bool is_loan, Walk& state) {
    const bool is_held = is_loan || state.source ? may_read(span, state.source.value_or(View()))
                                                 : machine_.ownership.may_write(span);
    if (!is_held)
        throw Unmet{"it names memory that is not held"};
    auto& [owned, borrowed] = state.footprint;
    // A right to free that is borrowed does not move, so it may be given as well.
    const bool is_exclusive = state.loans_exclude_owned && span.offset() < span.object->size;
    if (is_loan ? is_exclusive && owned.overlaps(span)
                : owned.overlaps(span) || (is_exclusive && borrowed.overlaps(span)))
        throw Unmet{"it names the same memory twice"};
    (is_loan ? borrowed : owned).add(span);
}

Value Evaluator::apply(const ir::Expression::Apply& node) {
    const ir::SpecFunction& function = *node.function;
    const Bindings parameters(machine_, function.parameters, values(node.arguments));
    const Monitor::Level level(monitor_);
    // What its precondition and its measure apply is no recursive call.
    const Application caller = application_;
    const Scoped application(application_, Application());
    const Footprint named = test(function.precondition, Use::Definition);
    const Scoped framing(view_,
                         function.precondition.is_precise ? View{&named.owned, 0, &named.borrowed} : view_);

    const std::optional<Integer> measure = function.measure ? try_measure(*function.measure) : std::nullopt;
    if (function.measure && caller.function != nullptr && reaches(function, *caller.function) &&
        !(measure && caller.measure && *measure >= 0 && *measure < *caller.measure))
        throw Unmet{"the measure of a function does not decrease"};
    application_ = {&function, measure};
    return value(*function.body);
}

bool Evaluator::reaches(const ir::SpecFunction& from, const ir::SpecFunction& to) {
    const auto [reached, is_new] = reached_.try_emplace(&from);
    if (is_new)
        collect_applied(from, reached->second);
    return reached->second.contains(&to);
}

} // namespace gradus::interpreter
