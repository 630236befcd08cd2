#include "frontend/declare/survey.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

namespace gradus::frontend {
namespace {

constexpr unsigned deepest_tree = 10'000;

/// The lvalue whose address lowering needs in order to evaluate this, if any.
const clang::Expr* addressed_operand(const clang::Stmt& node) {
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node)) {
        const clang::UnaryOperatorKind op = unary->getOpcode();
        if (op == clang::UO_AddrOf || op == clang::UO_Real || op == clang::UO_Imag)
            return unary->getSubExpr();
    } else if (const auto* cast = dyn_cast<clang::CastExpr>(&node)) {
        if (cast->getCastKind() == clang::CK_ArrayToPointerDecay)
            return cast->getSubExpr();
    } else if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(&node)) {
        if (subscript->getBase()->getType()->isVectorType())
            return subscript->getBase();
    } else if (const auto* lane = dyn_cast<clang::ExtVectorElementExpr>(&node)) {
        return lane->isArrow() ? nullptr : lane->getBase();
    }
    return nullptr;
}

const clang::VarDecl* enclosing_variable(const clang::Expr& lvalue) {
    const clang::Expr* inner = lvalue.IgnoreParens();
    if (const auto* member = dyn_cast<clang::MemberExpr>(inner))
        return member->isArrow() ? nullptr : enclosing_variable(*member->getBase());
    const auto* reference = dyn_cast<clang::DeclRefExpr>(inner);
    return reference != nullptr ? dyn_cast<clang::VarDecl>(reference->getDecl()) : nullptr;
}

void visit(const clang::Stmt* node, unsigned depth, Survey& found) {
    if (node == nullptr || found.too_deep.isValid())
        return;
    if (depth > deepest_tree) {
        found.too_deep = node->getBeginLoc();
        return;
    }
    if (const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(node))
        if (!size->getTypeOfArgument()->isVariableArrayType())
            return;
    if (const clang::Expr* lvalue = addressed_operand(*node))
        if (const clang::VarDecl* variable = enclosing_variable(*lvalue))
            found.address_taken.insert(variable->getCanonicalDecl());
    for (const clang::Stmt* child : node->children())
        visit(child, depth + 1, found);
}

} // namespace

Survey survey(const clang::ASTContext& context) {
    Survey found;
    for (const clang::Decl* declaration : context.getTranslationUnitDecl()->decls()) {
        if (const auto* variable = dyn_cast<clang::VarDecl>(declaration))
            visit(variable->getInit(), 0, found);
        else if (const auto* function = dyn_cast<clang::FunctionDecl>(declaration))
            visit(function->doesThisDeclarationHaveABody() ? function->getBody() : nullptr, 0, found);
    }
    return found;
}

} // namespace gradus::frontend
