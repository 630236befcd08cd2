// Expressions, of code and of formulas. An Exact is an I64, and a run in which that is too little strays.
#include "ir/overloaded.h"
#include "prob/extract/services.h"
#include "prob/extract/translator.h"
#include "prob/network/range.h"

#include <algorithm>

namespace gradus::prob {
namespace {

using E = ir::Expression;
using ir::BinaryOp;

/// A larger struct is copied as bytes, which takes addresses that are not random.
constexpr uint64_t largest_copied_by_member = 256;

bool is_exact(const ir::Type& type) {
    return type.kind == ir::Type::Kind::Exact;
}

bool is_register(const ir::Place& place) {
    const auto* named = std::get_if<ir::Place::Named>(&place.node);
    return named != nullptr && named->variable->storage == ir::Storage::Register && place.type->is_scalar();
}

Word word_of_constant(const Integer& value, const ir::Type& type) {
    if (value < INT64_MIN || value > (kind_of(type) == Kind::U64 ? UINT64_MAX : INT64_MAX))
        throw Unmodelled{"a constant here needs more than 64 bits"};
    return value < 0 ? value.convert_to<int64_t>() : value.convert_to<uint64_t>();
}

bool is_never_negative(const E& expression) {
    const auto* constant = std::get_if<E::Constant>(&expression.node);
    return constant != nullptr ? constant->value >= 0 : !is_signed(kind_of(*expression.type));
}

/// False if it has a part that is no plain scalar.
bool list_scalars(const ir::Type& type, uint64_t offset, std::vector<std::pair<uint64_t, Kind>>& scalars) {
    if (type.is_scalar() && type.size <= 8) {
        scalars.emplace_back(offset, kind_of(type));
        return true;
    }
    if (type.kind == ir::Type::Kind::Array) {
        for (uint64_t i = 0; i < type.count.value_or(0); ++i)
            if (!list_scalars(*type.element, offset + i * type.stride(), scalars))
                return false;
        return true;
    }
    return type.kind == ir::Type::Kind::Record && !type.is_union &&
           std::ranges::all_of(type.fields, [&](const ir::Field& field) {
               return field.bit_width == 0 && list_scalars(*field.type, offset + field.offset, scalars);
           });
}

} // namespace

Slot Translator::value(const E& expression) {
    const ir::Type& type = *expression.type;
    return match(
        expression.node, [&](const E::Constant& e) { return constant(word_of_constant(e.value, type)); },
        [&](const E::Verbatim&) {
            const std::optional<double> number = ir::float_constant(expression);
            if (!number)
                throw Unmodelled{"a constant of type '" + type.declare() + "' is not modelled"};
            return constant(word_of(*number));
        },
        [&](const E::Read& e) { return read(*e.place); },
        [&](const E::Address& e) { return address(*e.place); },
        [&](const E::FunctionAddress& e) { return constant(image_.address_of(*e.function)); },
        [&](const E::Unary& e) { return unary(e, type); },
        [&](const E::Binary& e) { return binary(e, type); },
        [&](const E::Convert& e) { return convert(*e.operand, type); },
        [&](const E::Conditional& e) {
            return conditional(
                kind_of(type), condition(*e.condition), [&] { return value_as(type, *e.if_true); },
                [&] { return value_as(type, *e.if_false); });
        },
        [&](const E::Old& e) { return old(*e.operand); },
        [&](const E::Quantifier& e) { return quantifier(e); },
        [&](const E::Apply& e) { return application(e); },
        [&](const E::Math& e) {
            const Slot first = value(*e.arguments.front());
            return math(*ir::find_math_function(e.name),
                        {first, e.arguments.size() > 1 ? value(*e.arguments[1]) : zero_slot});
        },
        [](const auto&) -> Slot { throw Unmodelled{"'unfolding' and '\\strlen' are not modelled"}; });
}

Slot Translator::value_as(const ir::Type& type, const E& expression) {
    return is_exact(type) ? exact(expression) : value(expression);
}

Slot Translator::exact(const E& expression) {
    const Slot slot = value(expression);
    if (kind_of(*expression.type) == Kind::U64)
        require(compute(Op::LessEqual, Kind::I64, zero_slot, slot),
                "a number here may need more than 63 bits");
    return slot;
}

/// An integer that is 0 just if the scalar is.
Slot Translator::condition(const E& expression) {
    const Slot slot = value(expression);
    if (!is_float(kind_of(*expression.type)))
        return slot;
    return compute(Op::Not, Kind::Bool, compute(Op::FloatEqual, Kind::F64, slot, zero_slot));
}

/// 0 or 1.
Slot Translator::truth(const E& expression) {
    const Slot slot = condition(expression);
    return routine_.kinds[slot] == Kind::Bool
               ? slot
               : compute(Op::Not, Kind::Bool, compute(Op::Not, Kind::Bool, slot));
}

Slot Translator::address(const ir::Place& place) {
    if (place.bit_field() != nullptr)
        throw Unmodelled{"bit-fields are not modelled"};
    return match(
        place.node, [&](const ir::Place::Named& named) { return slot_of(*named.variable); },
        [&](const ir::Place::Pointee& pointee) { return value(*pointee.pointer); },
        [&](const ir::Place::Member& member) {
            const Slot record = address(*member.record);
            const uint64_t offset = member.field->offset;
            return offset == 0 ? record
                               : compute(Op::Offset, Kind::U64, record, constant(offset), constant(1));
        },
        [&](const ir::Place::Element& element) {
            const Slot array = address(*element.array);
            return compute(Op::Offset, Kind::U64, array, value(*element.index),
                           constant(element.array->type->stride()));
        });
}

Slot Translator::read(const ir::Place& place) {
    const Kind kind = kind_of(*place.type);
    const Slot where = address(place);
    if (is_register(place) || !place.type->is_scalar())
        return where;
    const Slot result = new_slot(kind);
    emit({Code::Load, kind, result, where});
    return result;
}

void Translator::write(const ir::Place& place, const E& source) {
    const Slot where = address(place);
    const Slot what = value(source);
    if (is_register(place))
        copy(where, what);
    else if (place.type->is_scalar())
        emit({Code::Store, kind_of(*place.type), unused_slot, where, what});
    else
        copy_object(where, what, source.type->size < place.type->size ? *source.type : *place.type);
}

void Translator::copy_object(Slot to, Slot from, const ir::Type& type) {
    std::vector<std::pair<uint64_t, Kind>> scalars;
    if (type.size > largest_copied_by_member || !list_scalars(type, 0, scalars)) {
        serve(services::of_library("memmove"), {to, from, constant(type.size)});
        return;
    }
    for (const auto& [offset, kind] : scalars) {
        const auto within = [&, at = constant(offset)](Slot base) {
            return compute(Op::Offset, Kind::U64, base, at, constant(1));
        };
        const Slot member = new_slot(kind);
        emit({Code::Load, kind, member, within(from)});
        emit({Code::Store, kind, unused_slot, within(to), member});
    }
}

Slot Translator::unary(const E::Unary& node, const ir::Type& type) {
    if (node.op == ir::UnaryOp::Not)
        return compute(Op::Not, Kind::Bool, condition(*node.operand));
    const Kind kind = kind_of(type);
    const Slot operand = value_as(type, *node.operand);
    if (is_float(kind))
        return compute(Op::FloatMultiply, kind, operand, constant(word_of(-1)));
    if (node.op == ir::UnaryOp::Complement)
        return compute(Op::Xor, kind, operand, constant(wrap(~Word{0}, kind)));
    return arithmetic(BinaryOp::Subtract, kind, zero_slot, operand, is_exact(type));
}

Slot Translator::binary(const E::Binary& node, const ir::Type& type) {
    if (is_comparison(node.op))
        return comparison(node);
    if (node.op >= BinaryOp::And) {
        const std::function<Slot()> right = [&] { return truth(*node.right); };
        const std::function<Slot()> settled = [&] { return constant(node.op != BinaryOp::And); };
        const bool is_or = node.op == BinaryOp::Or;
        return conditional(Kind::Bool, condition(*node.left), is_or ? settled : right,
                           is_or ? right : settled);
    }
    const Slot a = value_as(type, *node.left);
    const Slot b = value_as(type, *node.right);
    if (node.op >= BinaryOp::PointerAdd) {
        const uint64_t stride = node.left->type->stride();
        if (node.op == BinaryOp::PointerDifference)
            return compute(Op::Divide, Kind::I64, compute(Op::Subtract, Kind::I64, a, b), constant(stride));
        return compute(Op::Offset, Kind::U64, a, b,
                       constant(node.op == BinaryOp::PointerAdd ? stride : -stride));
    }
    const Kind kind = kind_of(type);
    if (is_float(kind))
        return compute(static_cast<Op>(static_cast<int>(Op::FloatAdd) + static_cast<int>(node.op)), kind, a,
                       b);
    if (!is_exact(type) || node.op != BinaryOp::ShiftLeft)
        return arithmetic(node.op, kind, a, b, is_exact(type));
    require(compute(Op::Less, Kind::U64, b, constant(63)), "a shift here may be too far");
    return checked(BinaryOp::Multiply, kind, a, compute(Op::ShiftLeft, kind, constant(1), b));
}

/// On integers. The first ten of Op are those of BinaryOp.
Slot Translator::arithmetic(BinaryOp op, Kind kind, Slot a, Slot b, bool is_checked) {
    if (is_checked && op <= BinaryOp::Multiply)
        return checked(op, kind, a, b);
    if (is_checked && op <= BinaryOp::Remainder) {
        require(b, "a divisor here may be 0");
        if (is_signed(kind)) {
            const Slot is_least = compute(Op::Equal, kind, a, constant(~Word{0} << (8 * size_of(kind) - 1)));
            const Slot is_negation = compute(Op::Equal, kind, b, constant(~Word{0}));
            require(compute(Op::Not, Kind::Bool, compute(Op::And, Kind::Bool, is_least, is_negation)),
                    "a division here may overflow");
        }
    }
    if (is_checked && op >= BinaryOp::ShiftLeft)
        require(compute(Op::Less, Kind::U64, b, constant(Word{8} * size_of(kind))),
                "a shift here may be too far");
    return compute(static_cast<Op>(op), kind, a, b);
}

Slot Translator::comparison(const E::Binary& node) {
    Kind kind = kind_of(*node.left->type);
    // In a formula the two types may differ.
    const bool is_mixed = kind != kind_of(*node.right->type);
    const bool is_by_value = is_mixed && !(is_never_negative(*node.left) && is_never_negative(*node.right));
    if (is_mixed)
        kind = is_by_value ? Kind::I64 : Kind::U64;
    Slot a = is_by_value ? exact(*node.left) : value(*node.left);
    Slot b = is_by_value ? exact(*node.right) : value(*node.right);
    if (node.op == BinaryOp::Greater || node.op == BinaryOp::GreaterEqual)
        std::swap(a, b);
    if (node.op == BinaryOp::Less || node.op == BinaryOp::Greater)
        return compute(is_float(kind) ? Op::FloatLess : Op::Less, kind, a, b);
    if (node.op == BinaryOp::LessEqual || node.op == BinaryOp::GreaterEqual)
        return compute(is_float(kind) ? Op::FloatLessEqual : Op::LessEqual, kind, a, b);
    const Slot is_equal = compute(is_float(kind) ? Op::FloatEqual : Op::Equal, kind, a, b);
    return node.op == BinaryOp::Equal ? is_equal : compute(Op::Not, Kind::Bool, is_equal);
}

Slot Translator::convert(const E& operand, const ir::Type& type) {
    const Kind from = kind_of(*operand.type);
    const Kind to = kind_of(type);
    if (to == Kind::Bool)
        return truth(operand);
    if (operand.type->is_pointer() != type.is_pointer() && !std::holds_alternative<E::Constant>(operand.node))
        throw Unmodelled{"the values of addresses are not modelled"};
    if (!is_float(from) && !is_float(to)) {
        const Slot slot = value_as(type, operand);
        const bool keeps_word = size_of(to) == 8 || fits(whole_range(from), to);
        return keeps_word ? slot : compute(Op::Wrap, to, slot);
    }
    const Slot slot = value(operand);
    if (!is_float(from))
        return compute(from == Kind::U64 ? Op::FromUnsigned : Op::FromSigned, to, slot);
    if (is_float(to))
        return from == Kind::F64 && to == Kind::F32 ? compute(Op::Narrow, to, slot) : slot;
    const Range whole = whole_range(to);
    const Slot is_above =
        compute(Op::FloatLess, Kind::F64, constant(word_of(is_signed(to) ? whole.low - 1 : -1)), slot);
    const Slot is_below = compute(Op::FloatLess, Kind::F64, slot, constant(word_of(whole.high + 1)));
    require(compute(Op::And, Kind::Bool, is_above, is_below), "a float here may not fit its integer type");
    return compute(Op::Truncate, to, slot);
}

Slot Translator::conditional(Kind kind, Slot test, const std::function<Slot()>& if_true,
                             const std::function<Slot()>& if_false) {
    const Slot result = new_slot(kind);
    variable_slots_.insert(result);
    choose(test, [&] { copy(result, if_true()); }, [&] { copy(result, if_false()); });
    return result;
}

Slot Translator::math(const ir::MathFunction& function, const std::vector<Slot>& arguments) {
    const Slot result = new_slot(result_kind(function));
    emit({Code::Math, Kind::F64, result, arguments[0], function.arity > 1 ? arguments[1] : zero_slot},
         {.function = &function});
    return result;
}

} // namespace gradus::prob
