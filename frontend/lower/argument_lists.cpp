#include "frontend/lower/lowering.h"

#include <fmt/core.h>

namespace gradus::frontend {

/// Adds the operand for the list that `argument` stands for, and gives its text. A list that is memory is
/// used with no obligation, so that no contract or invariant needs to name it.
std::string Lowering::argument_list(const clang::Expr& argument, bool is_changed, ir::Opaque& operation) {
    const clang::Expr* named = argument.isLValue() ? &argument : decayed_array(argument);
    const Place list = hold(named != nullptr ? place(*named) : dereference(argument), site(argument));
    if (list->is_memory())
        operation.operands.emplace_back(address_of(list, types_.of(context_.VoidPtrTy)));
    else
        operation.operands.emplace_back(list);
    operation.writes_memory |= is_changed && list->is_memory();
    // The cast also drops the `volatile` that a Register has in a function that calls `setjmp`.
    return fmt::format("*(__builtin_{}va_list *){}${}", argument.isLValue() ? "ms_" : "",
                       list->is_memory() ? "" : "&", operation.operands.size() - 1);
}

/// `va_start`, `va_copy` or `va_end`.
ir::Expr Lowering::argument_list_builtin(const clang::CallExpr& node, llvm::StringRef name) {
    ir::Opaque operation;
    std::string arguments = argument_list(*node.getArg(0), !name.ends_with("_end"), operation);
    const std::vector<const ir::Variable*>& parameters = function_.body->parameters;
    if (name.ends_with("_copy"))
        arguments += ", " + argument_list(*node.getArg(1), false, operation);
    else if (name.ends_with("_start"))
        arguments += ", " + (parameters.empty() ? "0" : escape_dollars(parameters.back()->name));
    operation.text = fmt::format("{}({})", name.str(), arguments);
    return opaque(type_of(node), std::move(operation), node);
}

ir::Expr Lowering::next_argument(const clang::VAArgExpr& node) {
    ir::Opaque operation;
    const std::string list = argument_list(*node.getSubExpr(), true, operation);
    operation.text = fmt::format("__builtin_va_arg({}, {})", list, escape_dollars(type_of(node)->declare()));
    return opaque(type_of(node), std::move(operation), node);
}

} // namespace gradus::frontend
