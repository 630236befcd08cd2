#include "ir/expression.h"

#include "ir/constant.h"
#include "ir/overloaded.h"

#include <algorithm>

namespace gradus::ir {
namespace {

/// What the place is a member or an element of, if anything.
const Place* enclosing(const Place& place) {
    if (const auto* member = std::get_if<Place::Member>(&place.node))
        return member->record.get();
    if (const auto* element = std::get_if<Place::Element>(&place.node))
        return element->array.get();
    return nullptr;
}

bool is_partial(const Expression::Binary& binary) {
    const bool divides = binary.op == BinaryOp::Divide || binary.op == BinaryOp::Remainder;
    const bool shifts = binary.op == BinaryOp::ShiftLeft || binary.op == BinaryOp::ShiftRight;
    const Integer* right = constant_value(binary.right);
    return (divides || shifts) && binary.right->type->is_integral() &&
           (right == nullptr || !fold_exactly(binary.op, 0, *right));
}

} // namespace

const Variable* Place::root() const {
    if (const Place* outer = enclosing(*this))
        return outer->root();
    const auto* named = std::get_if<Named>(&node);
    return named != nullptr ? named->variable : nullptr;
}

bool Place::is_memory() const {
    const Variable* variable = root();
    return variable == nullptr || variable->is_memory();
}

const Field* Place::bit_field() const {
    const auto* member = std::get_if<Member>(&node);
    return member != nullptr && member->field->bit_width != 0 ? member->field : nullptr;
}

bool Place::is_volatile() const {
    const Place* outer = enclosing(*this);
    return type->is_volatile || (outer != nullptr && outer->is_volatile());
}

uint64_t Place::size() const {
    const auto* member = std::get_if<Member>(&node);
    return member != nullptr ? member->field->size : type->size;
}

uint64_t Place::extent() const {
    const auto* member = std::get_if<Member>(&node);
    return member != nullptr ? member->field->extent : type->size;
}

PlacePtr place_of(const Variable* variable) {
    return make_place(variable->type, Place::Named{variable});
}

Expr value_of(const Variable* variable) {
    return make_expr(variable->type, Expression::Read{place_of(variable)});
}

bool is_comparison(BinaryOp op) {
    return op >= BinaryOp::Equal && op <= BinaryOp::GreaterEqual;
}

void for_each_operand(const Place& place, const std::function<void(const Expr&)>& visit) {
    if (const Place* outer = enclosing(place))
        for_each_operand(*outer, visit);
    if (const auto* pointee = std::get_if<Place::Pointee>(&place.node))
        visit(pointee->pointer);
    if (const auto* element = std::get_if<Place::Element>(&place.node))
        visit(element->index);
}

void for_each_operand(const Expression& expression, const std::function<void(const Expr&)>& visit) {
    using E = Expression;
    const auto each = [&](const auto&... operands) { (visit(operands), ...); };
    match(
        expression.node, [](const E::Constant&) {}, [](const E::Verbatim&) {},
        [](const E::FunctionAddress&) {}, [&](const E::Read& e) { for_each_operand(*e.place, visit); },
        [&](const E::Address& e) { for_each_operand(*e.place, visit); },
        [&](const E::Unary& e) { each(e.operand); }, [&](const E::Binary& e) { each(e.left, e.right); },
        [&](const E::Convert& e) { each(e.operand); },
        [&](const E::Conditional& e) { each(e.condition, e.if_true, e.if_false); },
        [&](const E::Old& e) { each(e.operand); },
        [&](const E::Unfolding& e) {
            std::ranges::for_each(e.instance.arguments, visit);
            each(e.body);
        },
        [&](const E::Quantifier& e) { each(e.low, e.high, e.body); },
        [&](const E::StringLength& e) {
            each(e.string);
            if (e.limit)
                each(e.limit);
        },
        [&](const E::Apply& e) { std::ranges::for_each(e.arguments, visit); },
        [&](const E::Math& e) { std::ranges::for_each(e.arguments, visit); });
}

bool contains(const Expression& expression, const std::function<bool(const Expression&)>& test) {
    bool found = test(expression);
    for_each_operand(expression, [&](const Expr& operand) { found = found || contains(*operand, test); });
    return found;
}

bool reads_memory(const Expression& expression) {
    return contains(expression, [](const Expression& part) {
        const auto* read = std::get_if<Expression::Read>(&part.node);
        return (read != nullptr && read->place->is_memory()) ||
               std::holds_alternative<Expression::Unfolding>(part.node) ||
               std::holds_alternative<Expression::StringLength>(part.node) ||
               std::holds_alternative<Expression::Apply>(part.node);
    });
}

bool can_fail(const Expression& expression) {
    return reads_memory(expression) || contains(expression, [](const Expression& part) {
               const auto* binary = std::get_if<Expression::Binary>(&part.node);
               return binary != nullptr && is_partial(*binary);
           });
}

} // namespace gradus::ir
