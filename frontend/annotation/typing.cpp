#include "frontend/annotation/typing.h"

#include "frontend/annotation/error.h"
#include "frontend/annotation/spelling.h"
#include "ir/print.h"

#include <fmt/core.h>

namespace gradus::frontend::annotation {
namespace {

using ir::BinaryOp;
using ir::Expr;
using E = ir::Expression;
using Kind = ir::Type::Kind;

bool is_arithmetic(const ir::Type& type) {
    return type.is_integral() || type.kind == Kind::Float;
}

bool is_null(const Expr& expression) {
    const Integer* value = constant_value(expression);
    return value != nullptr && *value == 0 &&
           (expression->type->is_integral() || expression->type->element->kind == Kind::Void);
}

bool are_compatible_pointers(const ir::Type& first, const ir::Type& second) {
    if (!first.is_pointer() || !second.is_pointer())
        return false;
    const ir::Type& a = *first.element;
    const ir::Type& b = *second.element;
    const bool differ_in_sign = a.kind == Kind::Integer && b.kind == Kind::Integer && a.size == b.size;
    return a.kind == Kind::Void || b.kind == Kind::Void || differ_in_sign || same_type(a, b);
}

Expr converted(const ir::Type* type, const Expr& operand) {
    return same_type(*type, *operand->type) ? operand : folded_conversion(operand, type);
}

/// The type at which two operands meet, unless both are integers; null if there is none.
const ir::Type* common_type(const Expr& left, const Expr& right) {
    const ir::Type* a = left->type;
    const ir::Type* b = right->type;
    if (is_arithmetic(*a) && is_arithmetic(*b))
        return a->kind == Kind::Float && (b->kind != Kind::Float || a->size >= b->size) ? a : b;
    if (a->is_pointer() && is_null(right))
        return a;
    if (b->is_pointer() && is_null(left))
        return b;
    if (are_compatible_pointers(*a, *b))
        return b->element->kind == Kind::Void ? b : a;
    return nullptr;
}

[[noreturn]] void fail_operands(BinaryOp op, const Expr& left, const Expr& right, ir::Location where) {
    fail(where, fmt::format("invalid operands to '{}' ({} and {})", to_string(op), quoted(*left->type),
                            quoted(*right->type)));
}

void require_memory(const ir::Place& place, ir::Location where) {
    if (!place.is_memory())
        fail(where, fmt::format("'{}' is not memory here, so it has no address", to_string(place)));
}

bool find_field(const ir::Type& record, const std::string& name, std::vector<const ir::Field*>& path,
                std::vector<std::string>& others) {
    for (const ir::Field& field : record.fields) {
        path.push_back(&field);
        if (field.name.empty() ? find_field(*field.type, name, path, others) : field.name == name)
            return true;
        path.pop_back();
        others.push_back(field.name);
    }
    return false;
}

} // namespace

bool same_type(const ir::Type& first, const ir::Type& second) {
    if (first.kind != second.kind)
        return false;
    if (first.kind == Kind::Pointer || first.kind == Kind::Array)
        return (!first.count || !second.count || first.count == second.count) &&
               same_type(*first.element, *second.element);
    // A record may point to itself, so the types of its fields are compared by kind and size alone.
    const auto same_field = [](const ir::Field& a, const ir::Field& b) {
        return a.name == b.name && a.offset == b.offset && a.size == b.size && a.type->kind == b.type->kind;
    };
    return first.kind == Kind::Function ||
           (first.size == second.size && first.bits == second.bits && first.is_signed == second.is_signed &&
            std::ranges::equal(first.fields, second.fields, same_field));
}

std::string quoted(const ir::Type& type) {
    return type.kind == Kind::Exact ? "'integer'" : "'" + type.declare() + "'";
}

std::vector<const ir::Field*> field_path(const ir::Type& record, const std::string& name,
                                         ir::Location where) {
    if (record.kind != Kind::Record)
        fail(where,
             fmt::format("{} is not a struct or a union, so it has no member '{}'", quoted(record), name),
             record.is_pointer() ? "to reach through a pointer, write '->'" : "");
    if (record.fields.empty() && record.size == 0)
        fail(where, fmt::format("{} is incomplete, so it has no member '{}'", quoted(record), name));
    std::vector<const ir::Field*> path;
    std::vector<std::string> others;
    if (!find_field(record, name, path, others))
        fail_suggesting(where, fmt::format("no member named '{}' in {}", name, quoted(record)),
                        closest(name, others));
    return path;
}

const ir::Type* Typing::plain_char() {
    const ir::Type*& type = made_["char "];
    if (type == nullptr)
        type =
            types_.add({.kind = Kind::Integer, .size = 1, .bits = 8, .is_signed = true, .prefix = "char "});
    return type;
}

const ir::Type* Typing::floating(uint64_t size) {
    const char* prefix = size == 4 ? "float " : size == 8 ? "double " : "long double ";
    const ir::Type*& type = made_[prefix];
    if (type == nullptr)
        type = types_.add({.kind = Kind::Float, .size = size, .alignment = size, .prefix = prefix});
    return type;
}

Expr Typing::exact(Integer value) {
    return make_expr(types_.exact(), E::Constant{std::move(value)});
}

Expr Typing::truth(bool value) {
    return make_expr(types_.boolean(), E::Constant{value ? 1 : 0});
}

Expr Typing::null_pointer() {
    return make_expr(types_.pointer_to(types_.void_type()), E::Constant{0});
}

Expr Typing::function_address(const ir::Function& function) {
    const ir::Type* type = types_.add({.kind = Kind::Function,
                                       .prefix = function.result->prefix,
                                       .suffix = "()" + function.result->suffix});
    return make_expr(types_.pointer_to(type), E::FunctionAddress{&function});
}

Expr Typing::read(const ir::PlacePtr& place, ir::Location where) {
    const ir::Type& type = *place->type;
    if (type.kind == Kind::Array) {
        require_memory(*place, where);
        return make_expr(types_.pointer_to(type.element), E::Address{place});
    }
    if (!type.is_scalar() && (type.kind != Kind::Record || type.size == 0))
        fail(where, fmt::format("an annotation cannot read a value of type {}", quoted(type)));
    return make_expr(&type, E::Read{place});
}

Expr Typing::address(const ir::PlacePtr& place, ir::Location where) {
    require_memory(*place, where);
    if (place->bit_field() != nullptr)
        fail(where, fmt::format("the bit-field '{}' has no address", to_string(*place)));
    if (const auto* pointee = std::get_if<ir::Place::Pointee>(&place->node))
        return pointee->pointer;
    return make_expr(types_.pointer_to(place->type), E::Address{place});
}

ir::PlacePtr Typing::pointee(const Expr& pointer, ir::Location where) {
    if (!pointer->type->is_pointer())
        fail(where,
             fmt::format("'{}' has type {}, which is not a pointer", to_string(*pointer),
                         quoted(*pointer->type)),
             pointer->type->kind == Kind::Record ? "to name a member, write '.'" : "");
    return make_place(pointer->type->element, ir::Place::Pointee{pointer});
}

ir::PlacePtr Typing::member(ir::PlacePtr record, const std::string& name, ir::Location where) {
    for (const ir::Field* field : field_path(*record->type, name, where))
        record = make_place(field->type, ir::Place::Member{record, field});
    return record;
}

Expr Typing::unary(ir::UnaryOp op, const Expr& operand, ir::Location where) {
    const ir::Type& type = *operand->type;
    if (op == ir::UnaryOp::Not && type.is_scalar())
        return make_expr(types_.boolean(), E::Unary{op, operand});
    if (op == ir::UnaryOp::Negate && type.kind == Kind::Float)
        return make_expr(&type, E::Unary{op, operand});
    if (!type.is_integral())
        fail(where, fmt::format("invalid operand to '{}' ({})", to_string(op), quoted(type)));
    if (const Integer* value = constant_value(operand))
        return exact(op == ir::UnaryOp::Negate ? -*value : -*value - 1);
    return make_expr(types_.exact(), E::Unary{op, operand});
}

Expr Typing::binary(BinaryOp op, const Expr& left, const Expr& right, ir::Location where) {
    if (op == BinaryOp::And || op == BinaryOp::Or || op == BinaryOp::Implies)
        return make_expr(types_.boolean(), E::Binary{op, left, right});
    if (left->type->is_integral() && right->type->is_integral()) {
        const Integer* a = constant_value(left);
        const Integer* b = constant_value(right);
        // A comparison reads better as it was written.
        if (const auto value =
                a != nullptr && b != nullptr && !is_comparison(op) ? fold_exactly(op, *a, *b) : std::nullopt)
            return exact(*value);
        return make_expr(is_comparison(op) ? types_.boolean() : types_.exact(), E::Binary{op, left, right});
    }
    if ((op == BinaryOp::Add || op == BinaryOp::Subtract) &&
        (left->type->is_pointer() || right->type->is_pointer()))
        return pointer_arithmetic(op, left, right, where);

    const ir::Type* type = common_type(left, right);
    if (type == nullptr || (!is_comparison(op) && (type->kind != Kind::Float || op > BinaryOp::Divide)))
        fail_operands(op, left, right, where);
    return make_expr(is_comparison(op) ? types_.boolean() : type,
                     E::Binary{op, converted(type, left), converted(type, right)});
}

Expr Typing::pointer_arithmetic(BinaryOp op, const Expr& left, const Expr& right, ir::Location where) {
    const bool is_sum = op == BinaryOp::Add;
    const Expr& pointer = left->type->is_pointer() ? left : right;
    const Expr& other = left->type->is_pointer() ? right : left;
    if (pointer->type->stride() == 0)
        fail(where, fmt::format("arithmetic on a pointer to {}, whose size is not known",
                                quoted(*pointer->type->element)));
    if (other->type->is_integral() && (is_sum || left->type->is_pointer()))
        return make_expr(pointer->type, E::Binary{is_sum ? BinaryOp::PointerAdd : BinaryOp::PointerSubtract,
                                                  pointer, other});
    if (is_sum || !are_compatible_pointers(*left->type, *right->type) ||
        left->type->stride() != right->type->stride())
        fail_operands(op, left, right, where);
    return make_expr(types_.integer(64, true),
                     E::Binary{BinaryOp::PointerDifference, left, converted(left->type, right)});
}

Expr Typing::conditional(Expr condition, const Expr& if_true, const Expr& if_false, ir::Location where) {
    if (if_true->type->is_integral() && if_false->type->is_integral())
        return make_expr(types_.exact(), E::Conditional{std::move(condition), if_true, if_false});
    const ir::Type* type = common_type(if_true, if_false);
    if (type == nullptr)
        fail(where, fmt::format("invalid arms of '?:' ({} and {})", quoted(*if_true->type),
                                quoted(*if_false->type)));
    return make_expr(
        type, E::Conditional{std::move(condition), converted(type, if_true), converted(type, if_false)});
}

Expr Typing::cast(const ir::Type* type, const Expr& operand, ir::Location where) {
    const ir::Type& from = *operand->type;
    const bool mixes_float_and_pointer =
        (type->is_pointer() && from.kind == Kind::Float) || (from.is_pointer() && type->kind == Kind::Float);
    if (!type->is_scalar() || !from.is_scalar() || mixes_float_and_pointer)
        fail(where, fmt::format("cannot cast {} to {}", quoted(from), quoted(*type)));
    // Records that look alike may still point to different things.
    if (type->is_pointer() && !std::holds_alternative<E::Constant>(operand->node))
        return make_expr(type, E::Convert{operand});
    return converted(type, operand);
}

Expr Typing::passed_as(const ir::Type* type, const Expr& value) {
    const ir::Type& from = *value->type;
    if (type->kind == Kind::Exact)
        return from.is_integral() ? value : nullptr;
    const bool fits = same_type(*type, from) || (type->kind == Kind::Bool && from.is_scalar()) ||
                      (type->kind == Kind::Float && is_arithmetic(from)) ||
                      (type->is_pointer() && is_null(value)) || are_compatible_pointers(*type, from);
    return fits ? converted(type, value) : nullptr;
}

} // namespace gradus::frontend::annotation
