#include "frontend/lower/lowering.h"

#include <fmt/core.h>

namespace gradus::frontend {
namespace {

using ir::BinaryOp;

BinaryOp translate(clang::BinaryOperatorKind kind) {
    static const std::map<clang::BinaryOperatorKind, BinaryOp> operators = {
        {clang::BO_Add, BinaryOp::Add},       {clang::BO_Sub, BinaryOp::Subtract},
        {clang::BO_Mul, BinaryOp::Multiply},  {clang::BO_Div, BinaryOp::Divide},
        {clang::BO_Rem, BinaryOp::Remainder}, {clang::BO_And, BinaryOp::BitAnd},
        {clang::BO_Or, BinaryOp::BitOr},      {clang::BO_Xor, BinaryOp::BitXor},
        {clang::BO_Shl, BinaryOp::ShiftLeft}, {clang::BO_Shr, BinaryOp::ShiftRight},
        {clang::BO_EQ, BinaryOp::Equal},      {clang::BO_NE, BinaryOp::NotEqual},
        {clang::BO_LT, BinaryOp::Less},       {clang::BO_LE, BinaryOp::LessEqual},
        {clang::BO_GT, BinaryOp::Greater},    {clang::BO_GE, BinaryOp::GreaterEqual}};
    return operators.at(kind);
}

} // namespace

ir::Expr Lowering::unary_operator(const clang::UnaryOperator& node) {
    const clang::Expr& written = *node.getSubExpr();
    if (node.isIncrementDecrementOp())
        return increment(node, true);
    if (node.getOpcode() == clang::UO_Deref) { // Of a pointer to void.
        discard(written);
        return nullptr;
    }
    const ir::Type* type = type_of(node);
    if (node.getOpcode() == clang::UO_AddrOf) {
        if (written.isLValue() && !written.getType()->isFunctionType())
            return address_of(place(written, true), type);
        const auto* inner = dyn_cast<clang::UnaryOperator>(written.IgnoreParens());
        if (inner != nullptr || written.getType()->isFunctionType())
            return convert(value(inner != nullptr ? *inner->getSubExpr() : written), type);
        return address_of(place(written), type);
    }

    Expr operand = value(written);
    const bool takes_part = node.getOpcode() == clang::UO_Real || node.getOpcode() == clang::UO_Imag;
    if (takes_part || !operand->type->is_scalar())
        return opaque(type, clang::UnaryOperator::getOpcodeStr(node.getOpcode()).str() + " $0", {operand},
                      node);
    switch (node.getOpcode()) {
    case clang::UO_Minus:
        if (type->is_integral())
            return operate(BinaryOp::Subtract, type, constant(type, 0), operand, node);
        return unary(ir::UnaryOp::Negate, type, operand);
    case clang::UO_Not:
        return unary(ir::UnaryOp::Complement, type, operand);
    case clang::UO_LNot:
        return unary(ir::UnaryOp::Not, type, operand);
    default:
        return operand;
    }
}

ir::Expr Lowering::binary_operator(const clang::BinaryOperator& node) {
    if (node.isAssignmentOp())
        return assignment(node, true);
    if (node.isLogicalOp() && !node.getType()->isVectorType())
        return logical(node);
    if (node.isCommaOp()) {
        discard(*node.getLHS());
        return value(*node.getRHS());
    }
    const Expr left = value_before(*node.getLHS(), *node.getRHS());
    return apply(node, type_of(node), left, value(*node.getRHS()));
}

/// The operator of `a + b` or of `a += b`.
ir::Expr Lowering::apply(const clang::BinaryOperator& node, const ir::Type* type, const Expr& left,
                         const Expr& right) {
    const clang::BinaryOperatorKind kind =
        node.isCompoundAssignmentOp() ? clang::BinaryOperator::getOpForCompoundAssignment(node.getOpcode())
                                      : node.getOpcode();
    if (!left->type->is_scalar() || !right->type->is_scalar())
        return opaque(type, fmt::format("$0 {} $1", clang::BinaryOperator::getOpcodeStr(kind).str()),
                      {left, right}, node);

    const BinaryOp op = translate(kind);
    const clang::QualType left_type = node.getLHS()->getType();
    if (ir::is_comparison(op))
        return binary(op, type, left, convert(right, left->type));
    if (left->type->is_pointer() && right->type->is_pointer()) {
        Expr distance = binary(BinaryOp::PointerDifference, type, left, convert(right, left->type));
        if (!left_type->getPointeeType()->isVariableArrayType())
            return distance;
        return operate(BinaryOp::Divide, type, distance,
                       convert(element_count(left_type->getPointeeType()), type), node);
    }
    if (left->type->is_pointer())
        return offset(op == BinaryOp::Add ? BinaryOp::PointerAdd : BinaryOp::PointerSubtract, left, left_type,
                      right);
    if (right->type->is_pointer())
        return offset(BinaryOp::PointerAdd, right, node.getRHS()->getType(), left);
    const bool is_shift = clang::BinaryOperator::isShiftOp(kind);
    return operate(op, type, convert(left, type), is_shift ? right : convert(right, type), node);
}

ir::Expr Lowering::operate(BinaryOp op, const ir::Type* type, const Expr& left, const Expr& right,
                           const clang::Expr& node) {
    const auto kind = obligation_of(op, left, right, context_.getLangOpts().isSignedOverflowDefined());
    if (!kind)
        return binary(op, type, left, right);
    if (function_.is_trusted) // It may fail, so it cannot be folded.
        return ir::make_expr(type, ir::Expression::Binary{op, left, right});
    Site where = site(node);
    // The operator has the right line, also in an expression that takes several.
    if (const ir::Location symbol = locate(node.getExprLoc()); symbol.line != where.location.line)
        where.location = symbol;
    return compute(
        type, where,
        ir::Arithmetic{.op = op, .left = left, .right = right, .obligation = oblige(*kind, where)});
}

ir::Expr Lowering::offset(BinaryOp op, const Expr& pointer, clang::QualType pointer_type, const Expr& index) {
    const clang::QualType element = pointer_type.getAtomicUnqualifiedType()->getPointeeType();
    if (!element->isVariableArrayType())
        return binary(op, pointer->type, pointer, index);
    const ir::Type* distance = types_.of(context_.getPointerDiffType());
    return binary(op, pointer->type, pointer,
                  binary(BinaryOp::Multiply, distance, convert(index, distance),
                         convert(element_count(element), distance)));
}

/// C0 evaluates the lvalue first. C leaves the order open, and this follows Clang's plain build.
ir::Expr Lowering::assignment(const clang::BinaryOperator& node, bool is_used) {
    const clang::Expr& lvalue = *node.getLHS();
    Place target;
    Expr right;
    if (unit_.module.dialect == ir::Dialect::C0) {
        target = place(lvalue);
        right = value(*node.getRHS());
    } else {
        right = value_before(*node.getRHS(), lvalue);
        target = place(lvalue);
    }
    const auto* compound = dyn_cast<clang::CompoundAssignOperator>(&node);
    if (compound == nullptr)
        return store_and_yield(target, right, lvalue, is_used);
    if (lvalue.getType()->isAtomicType())
        return opaque_update(type_of(node), fmt::format("$0 {} $1", node.getOpcodeStr().str()), target,
                             lvalue, {right}, node);

    const Expr left =
        opaque_conversion(load(target, lvalue), types_.of_value(compound->getComputationLHSType()), node);
    const ir::Type* type = types_.of_value(compound->getComputationResultType());
    Expr updated = opaque_conversion(apply(node, type, left, right), type_of(lvalue), node);
    return store_and_yield(target, updated, lvalue, is_used);
}

ir::Expr Lowering::increment(const clang::UnaryOperator& node, bool is_used) {
    const clang::Expr& lvalue = *node.getSubExpr();
    const ir::Type* type = type_of(lvalue);
    const Place target = place(lvalue);
    if (lvalue.getType()->isAtomicType() || !type->is_scalar()) {
        const std::string symbol = clang::UnaryOperator::getOpcodeStr(node.getOpcode()).str();
        return opaque_update(type, node.isPrefix() ? symbol + "$0" : "$0" + symbol, target, lvalue, {}, node);
    }

    const bool yields_old = is_used && node.isPostfix();
    const Expr old = yields_old ? hold(load(target, lvalue), site(lvalue)) : load(target, lvalue);
    const Expr one = constant(int_type_, 1);
    Expr updated;
    if (type->is_pointer()) {
        updated = offset(node.isIncrementOp() ? BinaryOp::PointerAdd : BinaryOp::PointerSubtract, old,
                         lvalue.getType(), one);
    } else {
        const ir::Type* wide = context_.isPromotableIntegerType(lvalue.getType())
                                   ? types_.of(context_.getPromotedIntegerType(lvalue.getType()))
                                   : type;
        const BinaryOp op = node.isIncrementOp() ? BinaryOp::Add : BinaryOp::Subtract;
        // What is narrower than `int` cannot overflow it by 1.
        updated = wide->size > type->size ? binary(op, wide, convert(old, wide), convert(one, wide))
                                          : operate(op, wide, convert(old, wide), convert(one, wide), node);
        updated = convert(updated, type);
    }
    const Expr result = store_and_yield(target, updated, lvalue, is_used && !yields_old);
    return yields_old ? old : result;
}

/// Gives what the lvalue then holds, if that is used.
ir::Expr Lowering::store_and_yield(const Place& target, const Expr& value, const clang::Expr& lvalue,
                                   bool is_used) {
    const bool is_register = !target->is_memory() && target->root()->storage == ir::Storage::Register;
    if (!is_used || (is_register && !target->is_volatile())) {
        store(target, value, lvalue);
        return is_used ? load(target, lvalue) : nullptr;
    }
    const ir::Field* bit_field = target->bit_field();
    Expr result = bit_field != nullptr ? truncated(value, bit_field->bit_width) : value;
    store(target, value, lvalue);
    return result;
}

} // namespace gradus::frontend
