#include "frontend/lower/lowering.h"

namespace gradus::frontend {

void Lowering::evaluate_bounds(clang::QualType type) {
    if (!type->isVariablyModifiedType())
        return;
    if (const auto* typed = dyn_cast<clang::TypeOfExprType>(type);
        typed != nullptr && typed->getUnderlyingExpr()->HasSideEffects(context_))
        discard(*typed->getUnderlyingExpr());
    if (const clang::ArrayType* array = context_.getAsArrayType(type)) {
        if (const auto* variable = dyn_cast<clang::VariableArrayType>(array))
            bound(*variable);
        evaluate_bounds(array->getElementType());
    } else if (type->isPointerType()) {
        evaluate_bounds(type->getPointeeType());
    }
}

/// It is evaluated where the type is first met, which is at its declaration.
ir::Expr Lowering::bound(const clang::VariableArrayType& array) {
    const clang::Expr* length = array.getSizeExpr();
    if (length == nullptr) // `[*]`, in a prototype
        return constant(size_type_, 1);
    if (!bounds_.contains(length)) {
        const Expr evaluated = hold(convert(value(*length), size_type_), site(*length));
        bounds_[length] = evaluated;
    }
    return bounds_[length];
}

ir::Expr Lowering::element_count(clang::QualType type) {
    const clang::VariableArrayType* array = context_.getAsVariableArrayType(type);
    if (array == nullptr)
        return constant(size_type_, 1);
    Expr length = bound(*array);
    if (!array->getElementType()->isVariableArrayType())
        return length;
    return binary(ir::BinaryOp::Multiply, size_type_, length, element_count(array->getElementType()));
}

ir::Expr Lowering::size_of(clang::QualType type) {
    return binary(ir::BinaryOp::Multiply, size_type_, element_count(type),
                  constant(size_type_, types_.of(type)->size));
}

} // namespace gradus::frontend
