#include "frontend/lower/lowering.h"

#include <clang/AST/Attr.h>

namespace gradus::frontend {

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

} // namespace gradus::frontend
