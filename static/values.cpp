#include "static/values.h"

namespace gradus::verifier {
namespace {

using ir::BinaryOp;

/// A shift by an amount that may have more values than this is not modelled.
constexpr unsigned shift_case_limit = 128;
/// Nor is a run of bit-fields that is longer.
constexpr uint64_t bit_field_run_limit = 16;

Integer power_of_two(unsigned exponent) {
    return Integer(1) << exponent;
}

Term shift(Context& context, BinaryOp op, Term value, Term amount, unsigned limit) {
    const Interval amounts = intersection(context.state.path.bounds(amount), {0, limit});
    if (amounts.is_empty() || *amounts.high - *amounts.low >= shift_case_limit)
        return context.terms.symbol({}, approximate);
    const auto low = amounts.low->convert_to<unsigned>();
    const auto high = amounts.high->convert_to<unsigned>();
    if (low == high && op == BinaryOp::ShiftRight)
        return floor_divide(value, power_of_two(low));
    Term factor = context.terms.number(power_of_two(low));
    for (unsigned each = low + 1; each <= high; ++each)
        factor =
            select(amount < context.terms.number(each), factor, context.terms.number(power_of_two(each)));
    if (op == BinaryOp::ShiftLeft)
        return value * factor;
    const Term is_negative = context.state.path.simplify(value < context.terms.number(0));
    return select(is_negative, -quotient(-value + -1, factor) + -1, quotient(value, factor));
}

bool is_within(const Context& context, Term value, const Interval& range) {
    return value->bounds.within(range) || context.state.path.bounds(value).within(range);
}

Term wrap(const Context& context, Term value, const Interval& range) {
    return is_within(context, value, range) ? value : smt::wrap(value, range);
}

Shape shape_of(const ir::Type& type) {
    return {type.size, type.is_signed || type.is_pointer(), type.is_pointer()};
}

/// Whether every bit of the type's bytes is part of its value, or of a test for 0.
bool has_plain_bytes(const ir::Type& type) {
    return is_modelled(type) && (type.kind != ir::Type::Kind::Integer || type.bits == type.size * 8);
}

/// A `long double` or a vector may have padding that a store skips, and a half float may pass through a wider
/// type.
bool is_copied_exactly(const ir::Type& type) {
    using enum ir::Type::Kind;
    return type.kind == Float ? type.size == 4 || type.size == 8 : type.kind != Opaque;
}

} // namespace

Term exact_result(Context& context, BinaryOp op, Term left, Term right, unsigned shift_limit) {
    switch (op) {
    case BinaryOp::Add:
        return left + right;
    case BinaryOp::Subtract:
        return left - right;
    case BinaryOp::Multiply:
        return left * right;
    case BinaryOp::Divide:
        return quotient(left, right);
    case BinaryOp::Remainder:
        return remainder(left, right);
    case BinaryOp::BitAnd:
        return bitwise(smt::Op::BitAnd, left, right);
    case BinaryOp::BitOr:
        return bitwise(smt::Op::BitOr, left, right);
    case BinaryOp::BitXor:
        return bitwise(smt::Op::BitXor, left, right);
    case BinaryOp::ShiftLeft:
    case BinaryOp::ShiftRight:
        return shift(context, op, left, right, shift_limit);
    default:
        throw std::logic_error("not an integer operator");
    }
}

Term compare(const Context& context, BinaryOp op, Term left, Term right, const ir::Type& operand_type) {
    if (op == BinaryOp::Equal || op == BinaryOp::NotEqual)
        return op == BinaryOp::Equal ? equal(left, right) : !equal(left, right);
    if (operand_type.is_pointer()) {
        left = wrap(context, left, Interval::of_width(64, false));
        right = wrap(context, right, Interval::of_width(64, false));
    }
    switch (op) {
    case BinaryOp::Less:
        return left < right;
    case BinaryOp::LessEqual:
        return left <= right;
    case BinaryOp::Greater:
        return right < left;
    default:
        return right <= left;
    }
}

Term fit(const Context& context, Term value, const ir::Type& type) {
    if (type.kind == ir::Type::Kind::Bool)
        return indicator(!equal(value, 0));
    return type.kind == ir::Type::Kind::Exact ? value : wrap(context, value, range_of(type));
}

Term as_pointer(const Context& context, Term address) {
    return wrap(context, address, Interval::of_width(64, true));
}

Term as_address(const Context& context, Term pointer) {
    const Integer turn = power_of_two(64);
    const Term simpler = unreduced(pointer, turn);
    const bool cannot_wrap_into_memory =
        simpler == pointer || is_within(context, simpler, {ir::address_limit - turn, turn - 1});
    return cannot_wrap_into_memory ? simpler : pointer;
}

Value decode(Context& context, Contents bytes, const ir::Place& place) {
    const ir::Type& type = *place.type;
    const ir::Field* bit_field = place.bit_field();
    const Term start = context.terms.number(0);
    if (place.is_volatile())
        return context.unknown(type);
    if (!is_modelled(type))
        return is_copied_exactly(type) ? Value{.contents = bytes} : context.unknown(type, approximate);
    if (bit_field != nullptr ? bit_field->size > bit_field_run_limit : !has_plain_bytes(type))
        return context.unknown(type, approximate);
    if (bit_field == nullptr) {
        const Term value = context.contents.read(bytes, start, shape_of(type), context.state.path);
        return {type.kind == ir::Type::Kind::Bool ? fit(context, value, type) : value};
    }
    const Term run = context.contents.read(bytes, start, {bit_field->size}, context.state.path);
    return {fit(context,
                smt::wrap(floor_divide(run, power_of_two(bit_field->bit_offset)),
                          Interval::of_width(bit_field->bit_width, type.is_signed)),
                type)};
}

Contents encode(Context& context, const Value& value, const ir::Place& place, Contents before) {
    const ir::Field* bit_field = place.bit_field();
    if (value.term.is_null())
        return value.contents;
    if (bit_field != nullptr ? bit_field->size > bit_field_run_limit : !has_plain_bytes(*place.type))
        return context.contents.unknown(approximate);
    if (bit_field == nullptr)
        return context.contents.scalar(value.term, shape_of(*place.type));
    const Term run =
        context.contents.read(before, context.terms.number(0), {bit_field->size}, context.state.path);
    const Integer unit = power_of_two(bit_field->bit_offset);
    const Integer values = power_of_two(bit_field->bit_width);
    const Term below = modulo(run, unit);
    const Term above = floor_divide(run, unit * values) * (unit * values);
    return context.contents.scalar(below + modulo(value.term, values) * unit + above, {bit_field->size});
}

} // namespace gradus::verifier
