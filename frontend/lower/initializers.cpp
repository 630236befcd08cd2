#include "frontend/declare/initializer_lists.h"
#include "frontend/lower/lowering.h"

namespace gradus::frontend {
namespace {

/// Whether it is a long array that can be copied from a constant, because its list has no obligation.
bool is_table_of_constants(const clang::InitListExpr& list, clang::ASTContext& context) {
    constexpr uint64_t fewest_parts = 64;
    uint64_t parts = 0;
    const auto needs_code = [&](const clang::Stmt& part) {
        const auto* operation = dyn_cast<clang::BinaryOperator>(&part);
        if (const auto* inner = dyn_cast<clang::InitListExpr>(&part))
            parts += inner->getNumInits();
        return (operation != nullptr && !operation->isBitwiseOp()) ||
               isa<clang::ArraySubscriptExpr, clang::AddrLabelExpr, clang::CompoundLiteralExpr,
                   clang::StmtExpr>(part);
    };
    return list.getType()->isConstantArrayType() && !contains(&list, needs_code) && parts >= fewest_parts &&
           list.isConstantInitializer(context, false);
}

} // namespace

void Lowering::initialize(const Place& target, const clang::Expr& initializer, bool is_cleared) {
    const clang::Expr& bare = without_wrappers(initializer);
    const ir::Location location = locate(bare.getSourceRange());
    const auto clear = [&] {
        if (!is_cleared)
            graph_.emit({ir::Clear{target}, location});
    };
    const auto* list = dyn_cast<clang::InitListExpr>(&bare);
    if (const auto* literal = dyn_cast<clang::StringLiteral>(&bare)) {
        const ir::Variable& characters = unit_.symbols.literal(*literal);
        if (characters.type->size < target->type->size)
            clear();
        graph_.emit({ir::Assign{target, ir::value_of(&characters)}, location});
    } else if (const auto* update = dyn_cast<clang::DesignatedInitUpdateExpr>(&bare)) {
        initialize(target, *update->getBase(), is_cleared);
        initialize_from_list(target, *update->getUpdater());
    } else if (is_omitted(&bare) || (list != nullptr && list->getNumInits() == 0)) {
        clear();
    } else if (list != nullptr && is_table_of_constants(*list, context_)) {
        graph_.emit({ir::Assign{target, ir::value_of(&unit_.symbols.table(*list))}, location});
    } else if (list != nullptr && target->type->kind != ir::Type::Kind::Opaque) {
        clear();
        initialize_from_list(target, *list);
    } else if (const auto* copied = dyn_cast<clang::CompoundLiteralExpr>(bare.IgnoreImpCasts());
               copied != nullptr && target->type->kind == ir::Type::Kind::Array) {
        initialize(target, *copied->getInitializer(), is_cleared);
    } else {
        set(target, value(bare), location);
    }
}

void Lowering::initialize_from_list(const Place& target, const clang::InitListExpr& list) {
    if (list.getType()->isRecordType()) {
        for_each_member(list, [&](const clang::FieldDecl& field, const clang::Expr& element) {
            initialize(member(target, field), element, true);
        });
        return;
    }
    for_each_element(list, [&](uint64_t index, const clang::Expr& element) {
        initialize(
            ir::make_place(target->type->element, ir::Place::Element{target, constant(int_type_, index)}),
            element, true);
    });
}

} // namespace gradus::frontend
