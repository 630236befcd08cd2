#include "frontend/c0/library.h"
#include "frontend/lower/lowering.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>

namespace gradus::frontend {
namespace {

namespace builtins = clang::Builtin;
using ir::ObligationKind;

const ir::Contract unknown_contract;

/// `__builtin_memcpy` is `memcpy`.
llvm::StringRef library_name(const clang::FunctionDecl& function) {
    llvm::StringRef name = function.getName();
    name.consume_front("__builtin_");
    return name;
}

/// Whether it is something that the compiler does in place, and no function of the C library.
bool is_intrinsic(const clang::FunctionDecl& function) {
    const unsigned id = function.getBuiltinID();
    const builtins::Context& known = function.getASTContext().BuiltinInfo;
    if (id == 0 || function.isDefined() || id == builtins::BI__builtin_setjmp ||
        id == builtins::BI__builtin_longjmp)
        return false;
    return id == builtins::BIalloca || id == builtins::BI__builtin_alloca ||
           (!known.isPredefinedLibFunction(id) &&
            (!known.isLibFunction(id) || known.isConst(id) || known.hasCustomTypechecking(id)));
}

bool never_returns(const clang::CallExpr& call) {
    if (const clang::FunctionDecl* callee = call.getDirectCallee())
        return callee->isNoReturn();
    return call.getCallee()->getType()->getPointeeType()->castAs<clang::FunctionType>()->getNoReturnAttr();
}

} // namespace

llvm::ArrayRef<const clang::Expr*> arguments_of(const clang::CallExpr& call) {
    return {call.getArgs(), call.getNumArgs()};
}

ir::Function& Lowering::callee_of(const clang::FunctionDecl& declaration) {
    ir::Function& callee = unit_.symbols.function(declaration);
    if (is_from_library(unit_, declaration))
        unit_.library.adopt(callee, library_name(declaration));
    return callee;
}

ir::Expr Lowering::call(const clang::CallExpr& node, bool is_used) {
    const clang::FunctionDecl* declaration = node.getDirectCallee();
    if (uses_argument_lists(node))
        return argument_list_builtin(node, declaration->getName());
    if (declaration != nullptr && is_intrinsic(*declaration))
        return builtin(node, *declaration);
    if (const clang::FunctionDecl* definition = expandable(node))
        return expand(node, *definition);

    std::vector<Expr> operands = call_operands(node);
    return declaration != nullptr ? call_by_name(node, *declaration, std::move(operands), is_used)
                                  : call_by_pointer(node, operands, is_used);
}

ir::Expr Lowering::call_by_name(const clang::CallExpr& node, const clang::FunctionDecl& callee,
                                std::vector<Expr> arguments, bool is_used) {
    if (std::optional<Expr> block = allocation(callee, arguments, site(node)))
        return *block != nullptr ? convert(*block, type_of(node)) : nullptr;
    return perform_call(node, &callee, std::move(arguments), is_used, false);
}

/// The lifetimes of the locals end between the arguments and the call.
void Lowering::tail_call(const clang::CallExpr& node, const ir::Location& location) {
    std::vector<Expr> operands = call_operands(node);
    for (Expr& operand : operands)
        operand = hold(operand, site(node));
    graph_.outside_all_extents([&] {
        return_from(perform_call(node, node.getDirectCallee(), std::move(operands), true, true), location);
    });
}

/// The arguments, after the pointer if the call goes through one.
std::vector<ir::Expr> Lowering::call_operands(const clang::CallExpr& node) {
    std::vector<const clang::Expr*> operands;
    if (node.getDirectCallee() == nullptr)
        operands.push_back(node.getCallee());
    llvm::append_range(operands, arguments_of(node));
    return values(operands);
}

/// Without a declaration, the first operand is the pointer.
ir::Expr Lowering::perform_call(const clang::CallExpr& node, const clang::FunctionDecl* declaration,
                                std::vector<Expr> operands, bool is_used, bool is_tail) {
    const Site where = site(node);
    const ir::Type* type = type_of(node);
    ir::Call call;
    if (declaration != nullptr) {
        call = direct_call(*declaration, std::move(operands), where);
        call.returns_twice = declaration->getMostRecentDecl()->hasAttr<clang::ReturnsTwiceAttr>();
        type = unit_.symbols.function(*declaration).result;
    } else {
        call = {.pointer = operands.front(),
                .arguments = {operands.begin() + 1, operands.end()},
                .contract = &unknown_contract};
    }
    call.is_tail = is_tail && !call.interceptor;

    Expr result;
    if (is_used && type->kind != ir::Type::Kind::Void)
        result = compute(type, where, std::move(call));
    else
        graph_.emit({std::move(call), where.location});
    if (never_returns(node))
        graph_.terminate({ir::Unreachable{}, where.location});
    return result;
}

ir::Call Lowering::direct_call(const clang::FunctionDecl& declaration, std::vector<Expr> arguments,
                               const Site& site) {
    const ir::Location& location = site.location;
    const ir::Function& callee = callee_of(declaration);
    // Without a prototype, a call may pass too few arguments, too many, or ones of other types.
    const std::vector<const ir::Variable*>& parameters = callee.contract.parameters;
    if (!callee.is_variadic || arguments.size() < parameters.size())
        arguments.resize(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
        const ir::Type* type = parameters[i]->type;
        const ir::Type* given = arguments[i] != nullptr ? arguments[i]->type : nullptr;
        if (given == nullptr || given->is_scalar() != type->is_scalar()) {
            const ir::Variable& unknown = temporary(type, {location, "a missing argument"});
            graph_.emit({ir::BeginLifetime{&unknown}, location});
            arguments[i] = ir::value_of(&unknown);
        } else if (!type->is_pointer() || given->element != type->element) { // `const` needs no cast.
            arguments[i] = convert(arguments[i], type);
        }
    }

    // Trusted code calls as foreign code does: by the public entry, which tests `requires` itself.
    if (function_.is_trusted && unit_.contracts.contains(declaration.getCanonicalDecl()))
        return {
            .pointer = function_address(declaration), .arguments = arguments, .contract = &unknown_contract};
    if (function_.is_trusted)
        return {.callee = &callee, .arguments = arguments, .contract = &unknown_contract};

    ir::Call call{.callee = &callee, .arguments = std::move(arguments), .contract = &callee.contract};
    const bool is_built_in = unit_.library.has_contract(callee);
    if (is_built_in)
        unit_.library.describe(call);
    call.first_precondition =
        oblige_here(is_built_in ? ObligationKind::Ownership : ObligationKind::Requires,
                    call.contract->precondition, location, "required by '" + callee.source_name + "'")
            .first;
    if (std::optional<ir::Interceptor>& interceptor = call.interceptor) {
        const bool is_needed = interceptor->kind == ir::Interceptor::Kind::Shortcut && interceptor->contract;
        interceptor->ownership =
            oblige(ObligationKind::Ownership,
                   is_needed ? Site{location, interceptor->contract->precondition.text} : site);
    }
    return call;
}

/// Nothing if the callee is no allocator, and null for `free`.
std::optional<ir::Expr> Lowering::allocation(const clang::FunctionDecl& callee,
                                             const std::vector<Expr>& arguments, const Site& site) {
    using Kind = ir::Allocate::Kind;
    const llvm::StringRef name = library_name(callee);
    const bool is_c0 = unit_.module.dialect == ir::Dialect::C0;
    if (callee.isDefined() || unit_.contracts.contains(callee.getCanonicalDecl()) ||
        is_c0 != (name.str() == c0::allocator) ||
        llvm::any_of(arguments, [](const Expr& argument) { return !argument->type->is_scalar(); }))
        return std::nullopt;

    const ir::Type* block = types_.of(context_.VoidPtrTy);
    const auto size = [&](size_t i) { return convert(arguments[i], size_type_); };
    const auto release = [&] {
        return ir::Free{convert(arguments[0], block), oblige(ObligationKind::Free, site),
                        oblige(ObligationKind::Ownership, site)};
    };
    if ((is_c0 || name == "malloc") && arguments.size() == 1)
        return compute(
            block, site,
            ir::Allocate{nullptr, is_c0 ? Kind::C0 : Kind::Malloc, constant(size_type_, 1), size(0)});
    if (name == "calloc" && arguments.size() == 2)
        return compute(block, site, ir::Allocate{nullptr, Kind::Calloc, size(0), size(1)});
    if (function_.is_trusted) // The rest have obligations.
        return std::nullopt;
    if (name == "realloc" && arguments.size() == 2)
        return compute(block, site, ir::Reallocate{nullptr, release(), size(1)});
    if (name != "free" || arguments.size() != 1)
        return std::nullopt;
    graph_.emit({release(), site.location});
    return Expr();
}

} // namespace gradus::frontend
