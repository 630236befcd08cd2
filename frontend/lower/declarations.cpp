#include "frontend/declare/constants.h"
#include "frontend/lower/lowering.h"

#include <clang/AST/Attr.h>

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

void Lowering::declaration(const clang::Decl& node) {
    if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(&node))
        evaluate_bounds(alias->getUnderlyingType());
    const auto* variable = dyn_cast<clang::VarDecl>(&node);
    if (variable == nullptr)
        return scope_.add(node);

    evaluate_bounds(variable->getType());
    if (!variable->hasLocalStorage()) {
        if (addressed_in_annotations_.contains(variable->getNameAsString()))
            unit_.symbols.take_address(*variable);
        return scope_.add(node);
    }
    if (variable->getType()->isVariableArrayType())
        return declare_array_of_variable_length(*variable);

    const ir::Variable& local = declare_local(*variable);
    const clang::Expr* initializer = variable->getInit();
    if (initializer != nullptr) {
        const FullExpression whole(*this, *initializer);
        initialize(ir::place_of(&local), *initializer);
    } else if (!local.is_memory()) {
        graph_.emit({ir::BeginLifetime{&local}, local.location});
    }
    if (variable->hasAttr<clang::CleanupAttr>())
        schedule_cleanup(*variable);
}

const ir::Variable& Lowering::declare_local(const clang::VarDecl& node) {
    const std::string name = node.getNameAsString();
    const clang::QualType type = node.getType();
    const bool is_pointer_to_elements = type->isVariableArrayType();
    const bool is_memory =
        (type->isArrayType() && !context_.hasSameType(type, context_.getBuiltinVaListType())) ||
        unit_.symbols.is_address_taken(node) || addressed_in_annotations_.contains(name) ||
        node.hasAttr<clang::CleanupAttr>();
    const ir::Variable& local = add_local(
        {.name = name.empty() ? names_.invent("unnamed") : names_.claim(name),
         .source_name = unit_.symbols.source_name(node),
         .type = types_.of(is_pointer_to_elements ? context_.getArrayDecayedType(type) : type),
         .storage = is_memory && !is_pointer_to_elements ? ir::Storage::Stack : ir::Storage::Register,
         .location = locate(node.getLocation()),
         .last_line = unit_.symbols.last_line(node),
         .alignment = node.getMaxAlignment() / 8});
    locals_[&node] = &local;
    scope_.add(node, local);
    return local;
}

// int a[n];  =>  int *a = StackAllocate(n * 4);
void Lowering::declare_array_of_variable_length(const clang::VarDecl& node) {
    const Expr size = size_of(node.getType());
    const ir::Variable& local = declare_local(node);
    graph_.emit({ir::StackAllocate{&local, size, true,
                                   static_cast<uint64_t>(context_.getDeclAlign(&node).getQuantity())},
                 local.location});
    graph_.open().on_exit = [this, &local] { graph_.emit({ir::EndLifetime{&local}, local.location}); };
    if (node.hasInit()) { // It can only be `{}`.
        const ir::Type* nothing = types_.of(context_.VoidTy);
        opaque(nothing, "__builtin_memset($0, 0, $1)", {ir::value_of(&local), size}, *node.getInit(), true);
    }
    if (node.hasAttr<clang::CleanupAttr>())
        schedule_cleanup(node);
}

void Lowering::schedule_cleanup(const clang::VarDecl& node) {
    const clang::FunctionDecl& callee = *node.getAttr<clang::CleanupAttr>()->getFunctionDecl();
    const Expr address = address_of(named(node), types_.of(context_.getPointerType(node.getType())));
    graph_.open().on_exit = [this, &callee, address, location = locate(node.getLocation())] {
        graph_.emit({direct_call(callee, {address}, {location}), location});
    };
}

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
