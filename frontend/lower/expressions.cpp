#include "frontend/declare/literals.h"
#include "frontend/lower/lowering.h"

#include <clang/AST/ExprCXX.h>

namespace gradus::frontend {

using clang::Stmt;

ir::Expr Lowering::value(const clang::Expr& node) {
    const clang::Expr& bare = *node.IgnoreParens();
    if (bare.getType()->isFunctionType()) { // A function stands for its address.
        if (const auto* reference = dyn_cast<clang::DeclRefExpr>(&bare))
            return function_address(*cast<clang::FunctionDecl>(reference->getDecl()));
        return value(*cast<clang::UnaryOperator>(bare).getSubExpr());
    }
    if (const auto* literal = dyn_cast<clang::CompoundLiteralExpr>(&bare)) { // Its value needs no memory.
        evaluate_bounds(bare.getType());
        const ir::Variable& result = temporary(type_of(bare), site(bare));
        initialize(ir::place_of(&result), *literal->getInitializer());
        return ir::value_of(&result);
    }
    if (const auto* temporary = dyn_cast<clang::MaterializeTemporaryExpr>(&bare))
        return value(*temporary->getSubExpr());
    if (bare.isLValue())
        return load(place(bare), bare);

    if (const auto* cast = dyn_cast<clang::CastExpr>(&bare))
        return conversion(*cast);
    if (const auto* operation = dyn_cast<clang::BinaryOperator>(&bare))
        return binary_operator(*operation);
    if (const auto* choice = dyn_cast<clang::AbstractConditionalOperator>(&bare))
        return conditional(*choice);
    switch (bare.getStmtClass()) {
    case Stmt::UnaryOperatorClass:
        return unary_operator(cast<clang::UnaryOperator>(bare));
    case Stmt::CallExprClass:
        return call(cast<clang::CallExpr>(bare), true);
    case Stmt::MemberExprClass:
        return load(object(bare, false), bare);
    case Stmt::ArraySubscriptExprClass:
    case Stmt::ExtVectorElementExprClass:
        return load(place(bare), bare);
    case Stmt::StmtExprClass:
        return statement_expression(cast<clang::StmtExpr>(bare));
    case Stmt::ConstantExprClass:
    case Stmt::ExprWithCleanupsClass:
        return value(*cast<clang::FullExpr>(bare).getSubExpr());
    case Stmt::OpaqueValueExprClass:
        return shared_values_.at(&bare);
    case Stmt::AddrLabelExprClass:
        return ir::make_expr(
            type_of(bare),
            ir::Expression::Verbatim{"&&" + label_name(*cast<clang::AddrLabelExpr>(bare).getLabel())});
    default:
        if (Expr known = known_value(bare))
            return known;
        return isa<clang::UnaryExprOrTypeTraitExpr, clang::OffsetOfExpr>(bare) ? size_or_offset(bare)
                                                                               : unmodelled(bare);
    }
}

ir::Expr Lowering::function_address(const clang::FunctionDecl& function) {
    return ir::make_expr(types_.of(context_.getPointerType(function.getType())),
                         ir::Expression::FunctionAddress{&unit_.symbols.escaping_function(function)});
}

ir::Expr Lowering::constant_or_value(const clang::Expr& node) {
    const Expr known = node.getType()->isIntegerType() ? known_value(node) : nullptr;
    return known != nullptr ? known : value(node);
}

ir::Expr Lowering::value_before(const clang::Expr& node, const clang::Expr& later) {
    const Expr result = value(node);
    return may_assign(later) ? hold(result, site(node)) : result;
}

std::vector<ir::Expr> Lowering::values(llvm::ArrayRef<const clang::Expr*> nodes,
                                       Expr (Lowering::*lower)(const clang::Expr&)) {
    size_t settled = nodes.size();
    while (settled > 1 && !may_assign(*nodes[settled - 1]))
        --settled;
    std::vector<Expr> results;
    results.reserve(nodes.size());
    for (size_t i = 0; i < nodes.size(); ++i) {
        const Expr result = (this->*lower)(*nodes[i]);
        results.push_back(i + 1 < settled ? hold(result, site(*nodes[i])) : result);
    }
    return results;
}

void Lowering::discard(const clang::Expr& node) {
    const clang::Expr& bare = *node.IgnoreParens();
    const auto* one = dyn_cast<clang::UnaryOperator>(&bare);
    const auto* two = dyn_cast<clang::BinaryOperator>(&bare);
    if (one != nullptr && one->isIncrementDecrementOp()) {
        increment(*one, false);
    } else if (two != nullptr && two->isAssignmentOp()) {
        assignment(*two, false);
    } else if (two != nullptr && two->isCommaOp()) {
        discard(*two->getLHS());
        discard(*two->getRHS());
    } else if (const auto* invocation = dyn_cast<clang::CallExpr>(&bare)) {
        call(*invocation, false);
    } else if (bare.isLValue() && !bare.getType()->isFunctionType()) {
        place(bare);
    } else {
        value(bare);
    }
}

/// A literal, `sizeof` and their like. Null if Clang cannot evaluate it, or if that would hide something.
ir::Expr Lowering::known_value(const clang::Expr& node) {
    clang::Expr::EvalResult result;
    if (node.getType()->isVoidType() || !node.EvaluateAsRValue(result, context_) || result.HasSideEffects ||
        result.HasUndefinedBehavior)
        return nullptr;
    const clang::APValue& known = result.Val;
    if (known.isInt())
        return constant(type_of(node), to_integer(known.getInt()));
    if (known.isFloat())
        return ir::make_expr(type_of(node),
                             ir::Expression::Verbatim{spell_float(known.getFloat(), *type_of(node))});
    return known.isLValue() && known.isNullPointer() ? constant(type_of(node), 0) : nullptr;
}

ir::Expr Lowering::conversion(const clang::CastExpr& node) {
    const clang::Expr& operand = *node.getSubExpr();
    if (isa<clang::ExplicitCastExpr>(node))
        evaluate_bounds(node.getType());
    if (node.getType()->isVoidType()) {
        discard(operand);
        return nullptr;
    }
    const ir::Type* type = type_of(node);
    switch (node.getCastKind()) {
    case clang::CK_LValueToRValue:
        return value(operand);
    case clang::CK_ArrayToPointerDecay:
        return address_of(operand.isLValue() ? place(operand, true) : object(operand, true), type);
    case clang::CK_ToUnion: {
        const Expr part = value(operand);
        const ir::Variable& whole = temporary(type, site(node));
        graph_.emit({ir::Clear{ir::place_of(&whole)}, whole.location});
        set(member(ir::place_of(&whole), *node.getTargetUnionField()), part, whole.location);
        return ir::value_of(&whole);
    }
    case clang::CK_LValueToRValueBitCast:
        return opaque(type, "__builtin_bit_cast(" + escape_dollars(type->declare()) + ", $0)",
                      {value(operand)}, node);
    case clang::CK_NoOp:
        if (isa<clang::ImplicitCastExpr>(node)) // It only adds a qualifier.
            return value(operand);
        [[fallthrough]];
    default:
        return opaque_conversion(value(operand), type, node);
    }
}

/// One that is not constant.
ir::Expr Lowering::size_or_offset(const clang::Expr& node) {
    if (const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&node)) {
        if (!size->isArgumentType() && size->getArgumentExpr()->HasSideEffects(context_))
            discard(*size->getArgumentExpr());
        return size_of(size->getTypeOfArgument());
    }
    const auto& path = cast<clang::OffsetOfExpr>(node);
    clang::QualType type = path.getTypeSourceInfo()->getType();
    Expr total = constant(size_type_, 0);
    for (unsigned i = 0; i < path.getNumComponents(); ++i) {
        const clang::OffsetOfNode& step = path.getComponent(i);
        Expr bytes;
        if (step.getKind() == clang::OffsetOfNode::Field) {
            type = step.getField()->getType();
            bytes = constant(size_type_, context_.getFieldOffset(step.getField()) / 8);
        } else {
            type = context_.getAsArrayType(type)->getElementType();
            const Expr index = hold(value(*path.getIndexExpr(step.getArrayExprIndex())), site(node));
            bytes = binary(ir::BinaryOp::Multiply, size_type_, convert(index, size_type_), size_of(type));
        }
        total = binary(ir::BinaryOp::Add, size_type_, total, bytes);
    }
    return total;
}

ir::Expr Lowering::statement_expression(const clang::StmtExpr& node) {
    const Block block(*this);
    return statements(*node.getSubStmt(), !node.getType()->isVoidType());
}

} // namespace gradus::frontend
