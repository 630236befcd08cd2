#include "instrument/expression.h"

#include "ir/constant.h"
#include "ir/overloaded.h"
#include "ir/print.h"
#include "ir/program.h"

#include <fmt/core.h>
#include <stdexcept>

namespace gradus::instrument {
namespace {

using E = ir::Expression;
using ir::BinaryOp;
using Kind = ir::Type::Kind;

bool is_spelled_alike(const ir::Type& first, const ir::Type& second) {
    return first.prefix == second.prefix && first.suffix == second.suffix;
}

Term typed_literal(const Integer& value, const ir::Type& type) {
    const Term digits = literal(value);
    if (type.kind == Kind::Bool || (type.kind == Kind::Integer && type.bits <= 32 && type.is_signed))
        return value == -(Integer(1) << 31) ? cast("int", digits) : digits;
    const bool takes_suffix =
        type.kind == Kind::Integer && (type.bits == 32 || type.bits == 64) && abs(value) >> 63 == 0;
    if (!takes_suffix)
        return cast(type.declare(), digits);
    return {digits.text + (type.is_signed ? "" : "U") + (type.bits == 64 ? "L" : ""), digits.precedence};
}

/// Undoes C's promotion of a narrow operand.
Term at_type(const ir::Type& type, const Term& term) {
    return type.is_integral() && type.bits < 32 ? cast(type.declare(), term) : term;
}

const ir::Place::Member* as_anonymous_member(const ir::Place& place) {
    const auto* member = std::get_if<ir::Place::Member>(&place.node);
    return member != nullptr && member->field->name.empty() ? member : nullptr;
}

Term bytes_after(const Term& pointer, uint64_t offset) {
    return infix(cast("char*", pointer), BinaryOp::Add, {std::to_string(offset)});
}

Term address_of(const Term& lvalue) {
    if (lvalue.precedence == Precedence::Prefix && lvalue.text.starts_with('*'))
        return {lvalue.text.substr(1), Precedence::Prefix};
    return prefix("&", lvalue);
}

} // namespace

Term Names::of(const ir::Variable* variable) const {
    if (const auto found = terms.find(variable); found != terms.end()) {
        used.insert(variable);
        return found->second;
    }
    return {variable->name};
}

std::pair<const ir::Place*, uint64_t> ExpressionPrinter::named_record(const ir::Place::Member& member) {
    const auto* outer = as_anonymous_member(*member.record);
    if (outer == nullptr)
        return {member.record.get(), member.field->offset};
    const auto [record, offset] = named_record(*outer);
    return {record, offset + member.field->offset};
}

Term ExpressionPrinter::pointee(const E& pointer) {
    const auto* sum = std::get_if<E::Binary>(&pointer.node);
    if (sum != nullptr && sum->op == BinaryOp::PointerAdd)
        return {fmt::format("{}[{}]", value(*sum->left).at(Precedence::Postfix),
                            machine_value(*sum->right).text)};
    return prefix("*", value(pointer));
}

Term ExpressionPrinter::member(const ir::Place& whole, const ir::Place::Member& member) {
    if (member.field->name.empty())
        return prefix("*", cast(fmt::format("__typeof__({})*", whole.type->declare()), start_of(whole)));
    const Term record = place(*named_record(member).first);
    if (record.precedence != Precedence::Prefix)
        return {fmt::format("{}.{}", record.at(Precedence::Postfix), member.field->name)};
    // The text after `*` is a postfix expression unless it begins with another operator or a cast.
    const std::string pointer = record.text.substr(1);
    const bool is_postfix = pointer.find_first_of("*&(") != 0;
    return {fmt::format("{}->{}", is_postfix ? pointer : "(" + pointer + ")", member.field->name)};
}

Term ExpressionPrinter::place(const ir::Place& whole) {
    return match(
        whole.node, [&](const ir::Place::Named& named) { return names_.of(named.variable); },
        [&](const ir::Place::Pointee& target) { return pointee(*target.pointer); },
        [&](const ir::Place::Member& part) { return member(whole, part); },
        [&](const ir::Place::Element& element) {
            const std::string array = place(*element.array).at(Precedence::Postfix);
            return Term{fmt::format("{}[{}]", array, machine_value(*element.index).text)};
        });
}

Term ExpressionPrinter::start_of(const ir::Place& whole) {
    if (whole.bit_field() == nullptr && as_anonymous_member(whole) == nullptr)
        return address_of(place(whole));
    const auto [record, offset] = named_record(std::get<ir::Place::Member>(whole.node));
    return bytes_after(start_of(*record), offset);
}

Term ExpressionPrinter::address(const ir::Place& whole, const ir::Type& type) {
    const bool decays =
        whole.type->kind == Kind::Array && is_spelled_alike(*whole.type->element, *type.element);
    Term pointer = decays ? place(whole) : start_of(whole);
    if (!decays && (!is_spelled_alike(*whole.type, *type.element) || as_anonymous_member(whole) != nullptr))
        pointer = cast(type.declare(), pointer);
    const ir::Variable* root = whole.root();
    if (is_flat_ && root != nullptr && root->thread_gap != 0)
        pointer =
            call("GRADUS_WITH_THREAD_GAP", {pointer.text, root->name, std::to_string(root->thread_gap)});
    const bool is_global =
        root != nullptr && (root->storage == ir::Storage::Global ||
                            (root->storage == ir::Storage::Ambient && root->is_defined_here));
    return is_flat_ && is_global ? call("GRADUS_FLAT", {pointer.text}) : pointer;
}

Term ExpressionPrinter::normalise(const ir::Place& whole, const Term& lvalue) {
    if (whole.bit_field() != nullptr)
        return cast(whole.type->declare(), lvalue);
    const bool is_plain_register = !whole.is_memory() && std::holds_alternative<ir::Place::Named>(whole.node);
    if (whole.type->kind != Kind::Bool || is_plain_register || whole.is_volatile())
        return lvalue;
    return call("GRADUS_BOOL", {lvalue.text});
}

Term ExpressionPrinter::load(const ir::Place& whole) {
    return normalise(whole, place(whole));
}

Term ExpressionPrinter::operate(const ir::Type& type, BinaryOp op, const E& left, const E& right) {
    if (op == BinaryOp::And || op == BinaryOp::Or || op == BinaryOp::Implies) {
        const Term first = value(left);
        return infix(first, op, value(right));
    }
    const Term first = machine_value(left);
    const Term second = machine_value(right);
    if (op == BinaryOp::PointerDifference)
        return call("GRADUS_DISTANCE", {first.text, second.text,
                                        fmt::format("{}L", std::max<uint64_t>(left.type->stride(), 1))});
    if (!ir::is_comparison(op))
        return at_type(type, infix(first, op, second));
    if ((left.type->is_pointer() || right.type->is_pointer()) && !is_spelled_alike(*left.type, *right.type))
        return infix(cast("void*", first), op, cast("void*", second));
    return infix(first, op, second);
}

Term ExpressionPrinter::value(const E& expression) {
    const ir::Type& type = *expression.type;
    return match(
        expression.node, [&](const E::Constant& e) { return typed_literal(e.value, type); },
        [&](const E::Verbatim& e) { return Term{e.text, Precedence::Conditional}; },
        [&](const E::Read& e) { return load(*e.place); },
        [&](const E::Address& e) { return address(*e.place, type); },
        [&](const E::FunctionAddress& e) { return prefix("&", {e.function->name}); },
        [&](const E::Unary& e) {
            const Term result = prefix(ir::to_string(e.op), value(*e.operand));
            return e.op == ir::UnaryOp::Not ? result : at_type(type, result);
        },
        [&](const E::Binary& e) { return operate(type, e.op, *e.left, *e.right); },
        [&](const E::Convert& e) {
            const Integer* known = constant_value(e.operand);
            return cast(type.declare(),
                        known != nullptr && *known == 0 ? Term{"0"} : machine_value(*e.operand));
        },
        [&](const E::Conditional& e) {
            const Term condition = value(*e.condition);
            const Term if_true = value(*e.if_true);
            return choose(condition, if_true, value(*e.if_false));
        },
        [](const auto&) -> Term { throw std::logic_error("a form of formulas stands in code"); });
}

std::vector<std::string> ExpressionPrinter::values(const std::vector<ir::Expr>& expressions) {
    std::vector<std::string> texts;
    texts.reserve(expressions.size());
    for (const ir::Expr& expression : expressions)
        texts.push_back(value(*expression).text);
    return texts;
}

} // namespace gradus::instrument
