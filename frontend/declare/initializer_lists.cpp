#include "frontend/declare/initializer_lists.h"

#include <clang/AST/Expr.h>

namespace gradus::frontend {

bool is_omitted(const clang::Expr* element) {
    return element == nullptr || isa<clang::ImplicitValueInitExpr, clang::NoInitExpr>(element);
}

const clang::Expr& without_wrappers(const clang::Expr& initializer) {
    const clang::Expr* bare = initializer.IgnoreParens();
    if (const auto* constant = dyn_cast<clang::ConstantExpr>(bare))
        return without_wrappers(*constant->getSubExpr());
    if (const auto* predefined = dyn_cast<clang::PredefinedExpr>(bare))
        return *predefined->getFunctionName();
    const auto* list = dyn_cast<clang::InitListExpr>(bare);
    if (list != nullptr && list->getNumInits() == 1 &&
        (list->isStringLiteralInit() || list->getType()->isScalarType() || list->isTransparent()))
        return without_wrappers(*list->getInit(0));
    return *bare;
}

void for_each_member(const clang::InitListExpr& list,
                     const std::function<void(const clang::FieldDecl&, const clang::Expr&)>& visit) {
    const clang::RecordDecl& record = *list.getType()->getAsRecordDecl();
    unsigned next = 0;
    for (const clang::FieldDecl* field : record.fields()) {
        if (field->isUnnamedBitField() || (record.isUnion() && field != list.getInitializedFieldInUnion()))
            continue;
        if (next < list.getNumInits() && !is_omitted(list.getInit(next)))
            visit(*field, *list.getInit(next));
        ++next;
    }
}

void for_each_element(const clang::InitListExpr& list,
                      const std::function<void(uint64_t, const clang::Expr&)>& visit) {
    uint64_t index = 0;
    for (const clang::Expr* element : list.inits()) {
        const auto* file =
            is_omitted(element) ? nullptr : dyn_cast<clang::EmbedExpr>(element->IgnoreImpCasts());
        if (file == nullptr) {
            if (!is_omitted(element))
                visit(index, *element);
            ++index;
            continue;
        }
        // One `#embed` stands for many elements, each converted alike.
        const auto* cast = dyn_cast<clang::ImplicitCastExpr>(element);
        for (const clang::IntegerLiteral* byte : file->underlying_data_elements())
            visit(index++,
                  clang::ImplicitCastExpr(clang::ImplicitCastExpr::OnStack, element->getType(),
                                          cast != nullptr ? cast->getCastKind() : clang::CK_NoOp,
                                          const_cast<clang::IntegerLiteral*>(byte), clang::VK_PRValue, {}));
    }
}

} // namespace gradus::frontend
