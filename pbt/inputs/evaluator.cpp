#include "pbt/inputs/evaluator.h"

#include "ir/floats.h"
#include "ir/overloaded.h"

#include <algorithm>

namespace gradus::pbt::inputs {
namespace {

using ir::BinaryOp;

constexpr Number most_positions = 5'000;
constexpr Number farthest_offset = Number{1} << 24;
constexpr unsigned deepest_application = 400;
constexpr size_t most_applications = 20'000;

bool is_float(const ir::Type& type) {
    return type.kind == ir::Type::Kind::Float;
}

const Symbolic* look_up(const Scope& scope, const ir::Variable* variable) {
    for (const Binding* binding = scope.get(); binding != nullptr; binding = binding->outer.get())
        if (binding->variable == variable)
            return &binding->value;
    return nullptr;
}

} // namespace

Scope bind(Scope outer, const ir::Variable* variable, Symbolic value) {
    return std::make_shared<const Binding>(Binding{variable, value, std::move(outer)});
}

void Evaluator::ask(Question::Kind kind, Symbolic first, Symbolic second) {
    if (!has_stopped())
        question = {kind, first, second};
}

Number Evaluator::known(Term number) {
    const std::optional<Number> value = store_.value(number);
    if (!value)
        ask(Question::Kind::Value, {number});
    return has_stopped() ? 0 : *value;
}

bool Evaluator::decided(Term truth) {
    const std::optional<Number> value = store_.value(truth);
    if (!value)
        ask(Question::Kind::Truth, {truth});
    return !has_stopped() && *value != 0;
}

Interval Evaluator::positions(const E& low, const E& high) {
    const Number first = known(value(low).term);
    const Number end = known(value(high).term);
    require(end - first <= most_positions);
    return has_stopped() ? Interval{0, -1} : Interval{first, end - 1};
}

Symbolic Evaluator::anchor(const Symbolic& pointer) {
    if (has_stopped())
        return {};
    Symbolic place = sketch_.resolve(pointer);
    if (is_tentative_ && (sketch_.is_open(place) || place.object == Symbolic::null))
        is_presumptuous_ = true;
    else
        require(sketch_.give_life(place));
    place.term = known(place.term);
    require(magnitude(place.term.offset) <= farthest_offset);
    return place;
}

Symbolic Evaluator::advance(const Symbolic& pointer, Term elements, uint64_t stride) {
    return {store_.apply(Op::Add, pointer.term, store_.apply(Op::Multiply, elements, Term(stride))),
            pointer.object};
}

Term Evaluator::string_length(const Symbolic& start, Number limit) {
    if (limit <= 0)
        return {};
    const Symbolic place = anchor(start);
    if (has_stopped())
        return {};
    const auto is_its_text = [&](const Text& text) { return sketch_.resolve(text.start) == place; };
    is_presumptuous_ = is_tentative_ && std::ranges::none_of(sketch_.texts, is_its_text);
    return has_stopped() ? Term() : sketch_.length_of(place, limit);
}

Symbolic Evaluator::address(const ir::Place& place) {
    return match(
        place.node,
        [&](const ir::Place::Named& named) {
            const Symbolic* bound = look_up(scope_, named.variable);
            require(bound == nullptr || bound->object != Symbolic::no_object);
            return bound != nullptr ? *bound : sketch_.address_of(*named.variable);
        },
        [&](const ir::Place::Pointee& pointee) {
            const Symbolic pointer = value(*pointee.pointer);
            if (!has_stopped())
                sketch_.view(pointer, *place.type);
            return pointer;
        },
        [&](const ir::Place::Member& member) {
            return advance(address(*member.record), {1}, member.field->offset);
        },
        [&](const ir::Place::Element& element) {
            const Symbolic array = address(*element.array);
            return advance(array, value(*element.index).term, place.type->size);
        });
}

Symbolic Evaluator::read(const ir::Place& place) {
    if (const auto* named = std::get_if<ir::Place::Named>(&place.node))
        if (const Symbolic* bound = look_up(scope_, named->variable))
            return *bound;
    if (!place.type->is_scalar())
        return address(place);
    const Symbolic start = anchor(address(place));
    if (has_stopped())
        return {};
    const Slot slot = {place.type, place.bit_field()};
    const auto offset = static_cast<int64_t>(start.term.offset);
    const Position position = offset * 8 + (slot.bit_field != nullptr ? slot.bit_field->bit_offset : 0);
    if (is_afterwards_ && place.is_memory()) {
        const auto [entry, is_new] = sketch_.afterwards.try_emplace({start.object, position});
        if (is_new)
            entry->second = store_.unknown({slot}, slot.range());
        return {entry->second};
    }
    const Object& object = sketch_.objects[start.object];
    const int64_t end = std::max(object.end, object.type->kind == ir::Type::Kind::Record
                                                 ? object.origin + static_cast<int64_t>(object.type->size)
                                                 : 0);
    is_presumptuous_ = is_tentative_ && (offset < object.begin || offset >= end);
    return has_stopped() ? Symbolic() : sketch_.load(start.object, position, slot);
}

Term Evaluator::equality(const Symbolic& a, const Symbolic& b) {
    if (has_stopped())
        return {};
    const std::optional<Term> truth = sketch_.equality(a, b);
    if (!truth)
        ask(Question::Kind::Alias, a, b);
    return truth.value_or(Term());
}

Term Evaluator::truth(const E& expression) {
    const Symbolic scalar = value(expression);
    return expression.type->is_pointer() ? store_.negation(equality(scalar, {.object = Symbolic::null}))
                                         : store_.truth(scalar.term);
}

Symbolic Evaluator::tentatively(Term condition, const std::function<Symbolic()>& evaluate) {
    const bool was_tentative = std::exchange(is_tentative_, true);
    const Symbolic result = evaluate();
    is_tentative_ = was_tentative;
    if (!was_tentative && (is_presumptuous_ || has_failed)) {
        is_presumptuous_ = has_failed = false;
        ask(Question::Kind::Truth, {condition});
    }
    return result;
}

Term Evaluator::unary(const E::Unary& unary) {
    if (unary.op == ir::UnaryOp::Not)
        return store_.negation(truth(*unary.operand));
    return store_.apply(Op::Subtract, unary.op == ir::UnaryOp::Negate ? 0 : -1, value(*unary.operand).term);
}

Term Evaluator::logical(const E::Binary& binary) {
    const bool is_and = binary.op == BinaryOp::And;
    Term left = truth(*binary.left);
    if (has_stopped())
        return {};
    if (binary.op == BinaryOp::Implies)
        left = store_.negation(left);
    if (const std::optional<Number> settled = store_.value(left))
        return (*settled != 0) == is_and ? truth(*binary.right) : left;
    const Term right = tentatively(left, [&] { return Symbolic{truth(*binary.right)}; }).term;
    return store_.apply(is_and ? Op::Least : Op::Greatest, left, right);
}

Term Evaluator::arithmetic(BinaryOp op, Term left, Term right, bool is_float) {
    static const std::map<BinaryOp, Op> direct = {
        {BinaryOp::Add, Op::Add},
        {BinaryOp::Subtract, Op::Subtract},
        {BinaryOp::Remainder, Op::Remainder},
        {BinaryOp::BitAnd, Op::BitAnd},
        {BinaryOp::BitOr, Op::BitOr},
        {BinaryOp::BitXor, Op::BitXor},
        {BinaryOp::ShiftLeft, Op::ShiftLeft},
        {BinaryOp::ShiftRight, Op::ShiftRight},
        {BinaryOp::Equal, Op::Equal},
        {BinaryOp::LessEqual, Op::AtMost},
    };
    const Term unit = is_float ? float_unit : 1;
    // What must be evaluated must be defined.
    const auto demand = [&](Term truth) { require(is_tentative_ || has_stopped() || store_.fix(truth, 1)); };
    if (op == BinaryOp::Divide || op == BinaryOp::Remainder)
        demand(store_.truth(right));
    if (op == BinaryOp::ShiftLeft || op == BinaryOp::ShiftRight)
        require(is_tentative_ || has_stopped() || store_.narrow(right, {0, ir::formula_shift_limit}));
    if (has_stopped())
        return {};
    switch (op) {
    case BinaryOp::Multiply:
        return store_.apply(Op::Divide, store_.apply(Op::Multiply, left, right), unit);
    case BinaryOp::Divide:
        return store_.apply(Op::Divide, store_.apply(Op::Multiply, left, unit), right);
    case BinaryOp::NotEqual:
        return store_.negation(store_.apply(Op::Equal, left, right));
    case BinaryOp::Less:
        return store_.apply(Op::AtMost, left.plus(1), right);
    case BinaryOp::Greater:
        return store_.apply(Op::AtMost, right.plus(1), left);
    case BinaryOp::GreaterEqual:
        return store_.apply(Op::AtMost, right, left);
    default:
        return store_.apply(direct.at(op), left, right);
    }
}

/// Objects get addresses far apart, each as well aligned as a block of the heap.
Term Evaluator::as_number(const Symbolic& pointer) {
    equality({.object = pointer.object}, {.object = Symbolic::null});
    if (has_stopped())
        return {};
    const Symbolic place = sketch_.resolve(pointer);
    return place.term.plus(Number{place.object} << 32);
}

Symbolic Evaluator::on_pointers(const E::Binary& binary, Symbolic left, Symbolic right) {
    const uint64_t stride = std::max<uint64_t>(binary.left->type->stride(), 1);
    switch (binary.op) {
    case BinaryOp::PointerAdd:
        return advance(left, right.term, stride);
    case BinaryOp::PointerSubtract:
        return advance(left, store_.apply(Op::Subtract, {}, right.term), stride);
    case BinaryOp::Equal:
        return {equality(left, right)};
    case BinaryOp::NotEqual:
        return {store_.negation(equality(left, right))};
    default:
        break;
    }
    // Pointers that are ordered or subtracted point into one array.
    const bool starts_left = binary.op == BinaryOp::Less || binary.op == BinaryOp::LessEqual;
    require(
        sketch_.gather(starts_left ? left : right, starts_left ? right : left, static_cast<int64_t>(stride)));
    left = sketch_.resolve(left);
    right = sketch_.resolve(right);
    const Term from = left.object == right.object ? left.term : as_number(left);
    const Term to = left.object == right.object ? right.term : as_number(right);
    if (binary.op == BinaryOp::PointerDifference)
        return {store_.apply(Op::Divide, store_.apply(Op::Subtract, from, to), Term(stride))};
    return {arithmetic(binary.op, from, to, false)};
}

Symbolic Evaluator::binary(const E::Binary& binary, const ir::Type& type) {
    if (binary.op == BinaryOp::And || binary.op == BinaryOp::Or || binary.op == BinaryOp::Implies)
        return {logical(binary)};
    const Symbolic left = value(*binary.left);
    const Symbolic right = value(*binary.right);
    if (has_stopped())
        return {};
    if (binary.left->type->is_pointer())
        return on_pointers(binary, left, right);
    const Term result = arithmetic(binary.op, left.term, right.term, is_float(*binary.left->type));
    return {type.kind == ir::Type::Kind::Integer ? store_.wrapped(result, {&type}) : result};
}

Symbolic Evaluator::convert(const E& operand, const ir::Type& type) {
    if (type.kind == ir::Type::Kind::Bool)
        return {truth(operand)};
    const Symbolic from = value(operand);
    if (has_stopped() || !type.is_scalar() || (type.is_pointer() && operand.type->is_pointer()))
        return from;
    Term number = operand.type->is_pointer() ? as_number(from) : from.term;
    if (is_float(type) != is_float(*operand.type))
        number = store_.apply(is_float(type) ? Op::Multiply : Op::Divide, number, float_unit);
    if (type.kind == ir::Type::Kind::Integer)
        number = store_.wrapped(number, {&type});
    return {number, type.is_pointer() ? Symbolic::null : Symbolic::no_object};
}

Symbolic Evaluator::conditional(const E::Conditional& conditional) {
    const Term condition = truth(*conditional.condition);
    const ir::Type& type = *conditional.if_true->type;
    if (has_stopped() || store_.value(condition) || type.is_pointer() || !type.is_scalar())
        return value(decided(condition) ? *conditional.if_true : *conditional.if_false);
    return tentatively(condition, [&] {
        const Term if_true = value(*conditional.if_true).term;
        return Symbolic{store_.apply(Op::Choose, condition, if_true, value(*conditional.if_false).term)};
    });
}

Term Evaluator::quantifier(const E::Quantifier& quantifier) {
    const auto [first, last] = positions(*quantifier.low, *quantifier.high);
    const Scope outer = scope_;
    const Term undisturbed = quantifier.is_universal ? 1 : 0;
    Term result = undisturbed;
    for (Number i = first; i <= last && !has_stopped() && (result.node >= 0 || result == undisturbed); ++i) {
        scope_ = bind(outer, quantifier.bound, {i});
        result =
            store_.apply(quantifier.is_universal ? Op::Least : Op::Greatest, result, truth(*quantifier.body));
    }
    scope_ = outer;
    return result;
}

Scope Evaluator::arguments(const std::vector<const ir::Variable*>& parameters,
                           const std::vector<ir::Expr>& values) {
    Scope scope;
    for (size_t i = 0; i < parameters.size(); ++i)
        scope = bind(scope, parameters[i], value(*values[i]));
    return scope;
}

Symbolic Evaluator::apply(const E::Apply& apply) {
    const ir::SpecFunction& function = *apply.function;
    Scope inner = arguments(function.parameters, apply.arguments);
    std::pair key(&function, std::vector<Symbolic>());
    for (const Binding* binding = inner.get(); binding != nullptr; binding = binding->outer.get())
        key.second.push_back(binding->value);
    if (const auto found = applications_.find(key); found != applications_.end() || has_stopped())
        return has_stopped() ? Symbolic() : found->second;

    // Only memory bounds a recursion whose condition is open.
    const auto is_pointer = [](const Symbolic& each) { return each.object != Symbolic::no_object; };
    is_presumptuous_ = is_tentative_ && function.measure && std::ranges::none_of(key.second, is_pointer);
    require(function.body && depth_ < deepest_application && applications_.size() < most_applications);
    if (has_stopped())
        return {};
    std::swap(scope_, inner);
    ++depth_;
    const Symbolic result = value(*function.body);
    --depth_;
    std::swap(scope_, inner);
    if (!has_stopped())
        applications_.emplace(std::move(key), result);
    return result;
}

Symbolic Evaluator::value(const E& expression) {
    if (has_stopped())
        return {};
    ++store_.effort;
    const ir::Type& type = *expression.type;
    return match(
        expression.node,
        [&](const E::Constant& constant) {
            return Symbolic{to_number(constant.value),
                            type.is_pointer() ? Symbolic::null : Symbolic::no_object};
        },
        [&](const E::Read& node) { return read(*node.place); },
        [&](const E::Address& node) { return address(*node.place); },
        [&](const E::FunctionAddress& node) { return sketch_.address_of(*node.function); },
        [&](const E::Unary& node) { return Symbolic{unary(node)}; },
        [&](const E::Binary& node) { return binary(node, type); },
        [&](const E::Convert& node) { return convert(*node.operand, type); },
        [&](const E::Conditional& node) { return conditional(node); },
        [&](const E::Old& node) {
            const bool was_afterwards = std::exchange(is_afterwards_, false);
            const Symbolic result = value(*node.operand);
            is_afterwards_ = was_afterwards;
            return result;
        },
        [&](const E::Unfolding& node) { return value(*node.body); },
        [&](const E::Quantifier& node) { return Symbolic{quantifier(node)}; },
        [&](const E::StringLength& node) {
            const Symbolic start = value(*node.string);
            return Symbolic{string_length(start, node.limit ? known(value(*node.limit).term) : unbounded)};
        },
        [&](const E::Apply& node) { return apply(node); },
        [&](const E::Verbatim& node) {
            require(is_float(type));
            return Symbolic{
                from_real(ir::float_constant(expression).value_or(std::strtod(node.text.c_str(), nullptr)))};
        },
        [&](const E::Math&) {
            require(false);
            return Symbolic();
        });
}

} // namespace gradus::pbt::inputs
