#include "static/evaluate.h"

#include "ir/overloaded.h"
#include "ir/print.h"
#include "static/claim.h"
#include "static/glimpse.h"
#include "static/values.h"

namespace gradus::verifier {

using ir::BinaryOp;

Evaluator::Evaluator(Context& context) : Evaluator(context, {}, context.terms.truth(true)) {}

Evaluator::Evaluator(Context& context, Scene scene, Term guard)
    : context_(context), scene_(scene), guard_(guard), is_defined_(context.terms.truth(true)) {}

Value Evaluator::value(const ir::Expression& expression) {
    const ir::Type& type = *expression.type;
    const auto sighted = [&](const Value& found) {
        if (!found.term.is_null())
            sightings_.push_back({&expression, found.term, is_old_});
        return found;
    };
    return match(
        expression.node,
        [&](const E::Constant& e) { return Value{fit(context_, context_.terms.number(e.value), type)}; },
        [&](const E::Verbatim&) { return context_.unknown(type, approximate); },
        [&](const E::Read& e) { return sighted(read(*e.place)); },
        [&](const E::Address& e) { return Value{fit(context_, location(*e.place), type)}; },
        [&](const E::FunctionAddress& e) {
            const smt::BinderScope closed(context_.terms, {});
            return Value{context_.address_of(*e.function)};
        },
        [&](const E::Unary& e) { return unary(e, type); },
        [&](const E::Binary& e) { return binary(e, type); },
        [&](const E::Convert& e) { return convert(*e.operand, type); },
        [&](const E::Conditional& e) { return conditional(e); },
        [&](const E::Old& e) { return old(*e.operand); }, [&](const E::Unfolding& e) { return unfolding(e); },
        [&](const E::Quantifier& e) { return Value{indicator(quantifier(e))}; },
        [&](const E::StringLength& e) { return sighted({string_length(e)}); },
        [&](const E::Apply& e) { return sighted(application(e)); },
        [&](const E::Math&) { return context_.unknown(type, approximate); });
}

Term Evaluator::condition(const ir::Expression& expression) {
    const Value found = value(expression);
    return found.term.is_null() ? context_.terms.flag(approximate) : !equal(found.term, 0);
}

Value Evaluator::variable(const ir::Variable& variable) {
    if (scene_.bindings != nullptr)
        for (const auto& [bound, value] : *scene_.bindings)
            if (bound == &variable)
                return value;
    if (variable.storage == ir::Storage::PrivateStatic && is_old_)
        return context_.unknown(*variable.type, approximate);
    const smt::BinderScope closed(context_.terms, {});
    return context_.value_of(variable);
}

Value Evaluator::read(const ir::Place& place) {
    if (place.is_memory())
        return read_memory(place);
    if (place.is_volatile())
        return context_.unknown(*place.type);
    const Value whole = variable(*place.root());
    if (std::holds_alternative<ir::Place::Named>(place.node))
        return whole;
    return decode(context_, context_.contents.slice(whole.contents, offset(place)), place);
}

Value Evaluator::read_memory(const ir::Place& place) {
    const Request request{bytes(place), guard_, Need::Read};
    if (scene_.heap == nullptr) // Only the constant that initialises an array is read without an instruction.
        return decode(context_, std::get<Bytes>(context_.constant_chunk(*place.root()).resource).contents,
                      place);
    if (scene_.shortcut != nullptr)
        if (const std::optional<Pieces> pieces = evident_cover(context_, *scene_.shortcut, request))
            return decode_guarded(contents_of(context_, *scene_.shortcut, *pieces), place);

    const Pieces pieces = demand_readable(request, [&] { return to_string(place); });
    return decode_guarded(contents_of(context_, *scene_.heap, pieces), place);
}

Pieces Evaluator::demand_readable(const Request& request, const std::function<std::string()>& subject) {
    Heap& heap = *scene_.heap;
    if (scene_.is_hasty && !evident_cover(context_, heap, request))
        assume_readable(request, false);
    Cover found = search(context_, heap, request);
    if (!found.failure)
        return std::move(found.pieces);
    found.failure->subject = subject();
    found.failure->is_read_in_formula = true;
    const bool is_excused = found.failure->cause != Failure::Cause::Counterexample;
    fail(std::move(*found.failure));
    return {assume_readable(request, is_excused)};
}

/// What the contents say of the value holds only where their chunk is held, so only under the guard.
Value Evaluator::decode_guarded(Contents bytes, const ir::Place& place) {
    Path before = context_.state.path;
    const Value found = decode(context_, bytes, place);
    if (!guard_.is_true())
        context_.state.path = std::move(before);
    return found;
}

Piece Evaluator::assume_readable(const Request& request, bool is_approximate) {
    Bytes assumed = std::get<Bytes>(request.resource);
    if (assumed.contents == nullptr) {
        assumed.contents = context_.contents.unknown({.is_approximate = is_approximate});
        // A quantifier may be known to stop before the read leaves what is held.
        if (!context_.terms.open_binders.empty())
            assumed.contents = glimpse(context_, *scene_.heap, assumed.start, assumed.contents);
    }
    return add_checked(context_, *scene_.heap, assumed, guard_, context_.checked_tenure(Permission::Read));
}

Term Evaluator::offset(const ir::Place& place) {
    if (const auto* member = std::get_if<ir::Place::Member>(&place.node))
        return offset(*member->record) + member->field->offset;
    if (const auto* element = std::get_if<ir::Place::Element>(&place.node)) {
        const Term array = offset(*element->array);
        return array + term(element->index) * place.type->size;
    }
    return context_.terms.number(0);
}

Term Evaluator::location(const ir::Place& place) {
    const ir::Place* base = &place;
    while (true) {
        if (const auto* member = std::get_if<ir::Place::Member>(&base->node))
            base = member->record.get();
        else if (const auto* element = std::get_if<ir::Place::Element>(&base->node))
            base = element->array.get();
        else
            break;
    }
    Term start;
    if (const auto* pointee = std::get_if<ir::Place::Pointee>(&base->node)) {
        start = term(pointee->pointer);
    } else {
        const smt::BinderScope closed(context_.terms, {});
        start = context_.address_of(*base->root());
    }
    return start + offset(place);
}

Bytes Evaluator::bytes(const ir::Place& place) {
    return {as_address(context_, as_pointer(context_, location(place))), context_.terms.number(place.size())};
}

Bytes Evaluator::bytes(const ir::Region& region, Contents string_contents) {
    return match(
        region.node,
        [&](const ir::Region::Object& object) {
            return Bytes{bytes(*object.place).start, context_.terms.number(object.place->extent())};
        },
        [&](const ir::Region::Range& range) {
            const uint64_t stride = range.pointer->type->stride();
            const Term pointer = term(range.pointer);
            const Term low = term(range.low);
            const Term high = term(range.high);
            return Bytes{as_address(context_, fit(context_, pointer + low * stride, *range.pointer->type)),
                         (high - low) * stride};
        },
        [&](const ir::Region::String& string) {
            const Term start = as_address(context_, term(string.pointer));
            return (string_contents != nullptr ? scan_contents(start, string_contents, {})
                                               : scan_string(start, {}))
                .bytes;
        });
}

Right Evaluator::right(const ir::Part::Freeable& freeable) {
    const Term block = as_address(context_, term(freeable.pointer));
    return {block, term(freeable.count) * freeable.pointer->type->stride()};
}

std::vector<Term> Evaluator::arguments(const std::vector<ir::Expr>& expressions) {
    std::vector<Term> values;
    for (const ir::Expr& argument : expressions) {
        const Value found = value(*argument);
        values.push_back(found.term.is_null() ? context_.terms.symbol({}, approximate) : found.term);
    }
    return values;
}

Folded Evaluator::instance(const ir::Instance& instance) {
    return {instance.predicate, arguments(instance.arguments)};
}

Value Evaluator::unary(const E::Unary& unary, const ir::Type& type) {
    if (unary.op == ir::UnaryOp::Not)
        return {indicator(!condition(*unary.operand))};
    const Term operand = term(unary.operand);
    if (operand.is_null())
        return context_.unknown(type, approximate);
    return {fit(context_, unary.op == ir::UnaryOp::Negate ? -operand : -operand + -1, type)};
}

Term Evaluator::logical(const E::Binary& binary) {
    const Term left = condition(*binary.left);
    const Term right =
        under(binary.op == BinaryOp::Or ? !left : left, [&] { return condition(*binary.right); });
    return binary.op == BinaryOp::And  ? left && right
           : binary.op == BinaryOp::Or ? left || right
                                       : implies(left, right);
}

Term Evaluator::pointer_arithmetic(const E::Binary& binary, Term left, Term right) {
    const Integer stride = binary.left->type->stride();
    if (binary.op == BinaryOp::PointerDifference)
        return quotient(as_pointer(context_, left - right), context_.terms.number(stride));
    return left + right * (binary.op == BinaryOp::PointerAdd ? stride : -stride);
}

Value Evaluator::binary(const E::Binary& binary, const ir::Type& type) {
    const BinaryOp op = binary.op;
    if (op == BinaryOp::And || op == BinaryOp::Or || op == BinaryOp::Implies)
        return {indicator(logical(binary))};
    const Term left = term(binary.left);
    const Term right = term(binary.right);
    if (left.is_null() || right.is_null())
        return is_comparison(op) ? Value{indicator(context_.terms.flag(approximate))}
                                 : context_.unknown(type, approximate);
    if (is_comparison(op))
        return {indicator(compare(context_, op, left, right, *binary.left->type))};
    if (op == BinaryOp::PointerAdd || op == BinaryOp::PointerSubtract || op == BinaryOp::PointerDifference)
        return {fit(context_, pointer_arithmetic(binary, left, right), type)};

    if (op == BinaryOp::Divide || op == BinaryOp::Remainder)
        is_defined_ = is_defined_ && implies(guard_, !equal(right, 0));
    if (op == BinaryOp::ShiftLeft || op == BinaryOp::ShiftRight)
        is_defined_ = is_defined_ && implies(guard_, within(right, {0, ir::formula_shift_limit}));
    return {fit(context_, exact_result(context_, op, left, right, ir::formula_shift_limit), type)};
}

Value Evaluator::convert(const ir::Expression& operand, const ir::Type& type) {
    const Term found = value(operand).term;
    if (found.is_null() || !is_modelled(type))
        return context_.unknown(type, approximate);
    if (!operand.type->is_pointer() && type.kind != ir::Type::Kind::Bool &&
        range_of(*operand.type).within(range_of(type)))
        return {found};
    // Only a type of more than 64 bits can tell that a pointer has no sign.
    const bool widens_pointer = operand.type->is_pointer() && !type.is_pointer() &&
                                (type.bits > 64 || type.kind == ir::Type::Kind::Exact);
    return {fit(context_, widens_pointer ? wrap(found, Interval::of_width(64, false)) : found, type)};
}

Value Evaluator::conditional(const E::Conditional& conditional) {
    const Term choice = context_.state.path.simplify(condition(*conditional.condition));
    const Value if_true = under(choice, [&] { return value(*conditional.if_true); });
    const Value if_false = under(!choice, [&] { return value(*conditional.if_false); });
    if (!if_true.term.is_null())
        return {select(choice, if_true.term, if_false.term)};
    return {.contents = context_.contents.choice(choice, if_true.contents, if_false.contents)};
}

Value Evaluator::old(const ir::Expression& operand) {
    const Scene now = scene_;
    scene_.heap = scene_.old_heap;
    scene_.shortcut = nullptr;
    const bool was_old = std::exchange(is_old_, true);
    const Value found = value(operand);
    is_old_ = was_old;
    scene_ = now;
    return found;
}

Value Evaluator::unfolding(const E::Unfolding& unfolding) {
    const Folded wanted = instance(unfolding.instance);
    if (scene_.shows_unfoldings)
        if (Outcome failure = show_instance(context_, *scene_.heap, wanted, guard_))
            fail(std::move(*failure));
    if (!wanted.predicate->body.is_precise)
        return value(*unfolding.body);
    // The instance stays folded, for whatever names it next.
    Heap opened = *scene_.heap;
    Heap* const folded = std::exchange(scene_.heap, &opened);
    const Value found = value(*unfolding.body);
    scene_.heap = folded;
    return found;
}

void Evaluator::absorb(const Evaluator& inner) {
    is_defined_ = is_defined_ && inner.is_defined_;
    if (inner.failure_)
        fail(*inner.failure_);
}

Value Evaluator::give_up(const ir::Type& type, std::string why) {
    fail(unmodelled(context_, guard_, std::move(why)));
    return context_.unknown(type, approximate);
}

void Evaluator::fail(Failure failure) {
    // The present path may already assume that it did not fail.
    if (failure_ ||
        (!failure.model && context_.prover.find(failure.path, guard_, context_.stakes()).is_impossible()))
        return;
    if (failure.sightings.empty())
        failure.sightings = sightings_;
    failure_ = std::move(failure);
}

Bindings bindings_of(Context& context, const Folded& instance) {
    Bindings bindings;
    for (size_t i = 0; i < instance.arguments.size(); ++i) {
        const ir::Variable* parameter = instance.predicate->parameters[i];
        bindings.emplace_back(parameter, is_modelled(*parameter->type)
                                             ? Value{instance.arguments[i]}
                                             : context.unknown(*parameter->type, approximate));
    }
    return bindings;
}

} // namespace gradus::verifier
