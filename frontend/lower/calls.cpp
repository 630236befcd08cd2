#include "frontend/c0/library.h"
#include "frontend/lower/lowering.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>

namespace gradus::frontend {
namespace {

namespace builtins = clang::Builtin;
using ir::ObligationKind;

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
    if (id == 0 || function.isDefined())
        return false;
    return id == builtins::BIalloca || id == builtins::BI__builtin_alloca ||
           (!known.isPredefinedLibFunction(id) &&
            (!known.isLibFunction(id) || known.isConst(id) || known.hasCustomTypechecking(id)));
}

bool is_from_library(const clang::FunctionDecl& declaration, const SourceMap& sources) {
    return declaration.getBuiltinID() != 0 ||
           llvm::any_of(declaration.redecls(), [&](const clang::Decl* each) {
               return sources.is_in_system_header(each->getLocation());
           });
}

std::optional<std::string> literal_characters(const clang::Expr& argument) {
    const auto* literal = dyn_cast<clang::StringLiteral>(argument.IgnoreParenImpCasts());
    return literal != nullptr && literal->getCharByteWidth() == 1 ? std::optional(literal->getString().str())
                                                                  : std::nullopt;
}

llvm::ArrayRef<const clang::Expr*> arguments_of(const clang::CallExpr& call) {
    return {call.getArgs(), call.getNumArgs()};
}

bool never_returns(const clang::CallExpr& call) {
    if (const clang::FunctionDecl* callee = call.getDirectCallee())
        return callee->isNoReturn();
    return call.getCallee()->getType()->getPointeeType()->castAs<clang::FunctionType>()->getNoReturnAttr();
}

} // namespace

ir::Function& Lowering::callee_of(const clang::FunctionDecl& declaration) {
    static constexpr library::Entry touches_nothing;
    ir::Function& callee = unit_.symbols.function(declaration);
    if (!callee.is_library && !callee.body && !unit_.contracts.contains(declaration.getCanonicalDecl()) &&
        is_from_library(declaration, unit_.sources)) {
        const bool is_c0 = unit_.module.dialect == ir::Dialect::C0;
        if (const library::Entry* entry =
                is_c0 ? &touches_nothing : library::find_entry(library_name(declaration)))
            unit_.library.adopt(callee, *entry);
    }
    return callee;
}

ir::Expr Lowering::call(const clang::CallExpr& node, bool is_used) {
    const clang::FunctionDecl* declaration = node.getDirectCallee();
    if (declaration != nullptr && is_intrinsic(*declaration))
        return builtin(node, *declaration);

    const Site where = site(node);
    const ir::Type* type = type_of(node);
    ir::Call call;
    if (declaration != nullptr) {
        std::vector<Expr> arguments = values(arguments_of(node));
        if (std::optional<Expr> block = allocation(*declaration, arguments, where))
            return *block != nullptr ? convert(*block, type) : nullptr;
        call = direct_call(callee_of(*declaration), std::move(arguments), arguments_of(node), where.location);
        call.returns_twice = declaration->getMostRecentDecl()->hasAttr<clang::ReturnsTwiceAttr>();
        type = call.callee->result;
    } else {
        static const ir::Contract unknown;
        std::vector<const clang::Expr*> operands = {node.getCallee()};
        llvm::append_range(operands, arguments_of(node));
        const std::vector<Expr> evaluated = values(operands);
        call = {.pointer = evaluated.front(),
                .arguments = {evaluated.begin() + 1, evaluated.end()},
                .contract = &unknown};
    }

    Expr result;
    if (is_used && type->kind != ir::Type::Kind::Void)
        result = compute(type, where, std::move(call));
    else
        graph_.emit({std::move(call), where.location});
    if (never_returns(node))
        graph_.terminate({ir::Unreachable{}, where.location});
    return result;
}

ir::Call Lowering::direct_call(const ir::Function& callee, std::vector<Expr> arguments,
                               llvm::ArrayRef<const clang::Expr*> written, const ir::Location& location) {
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

    ir::Call call{.callee = &callee, .contract = &callee.contract};
    if (callee.is_library) {
        std::vector<library::Argument> described;
        described.reserve(arguments.size());
        for (size_t i = 0; i < arguments.size(); ++i)
            described.push_back(
                {arguments[i]->type, i < written.size() ? literal_characters(*written[i]) : std::nullopt});
        call.contract = &unit_.library.of_call(callee, described);
    }
    call.arguments = std::move(arguments);
    call.first_precondition =
        oblige_here(callee.is_library ? ObligationKind::Ownership : ObligationKind::Requires,
                    call.contract->precondition, location, "required by '" + callee.source_name + "'")
            .first;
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
    if (name == "realloc" && arguments.size() == 2)
        return compute(block, site, ir::Reallocate{nullptr, release(), size(1)});
    if (name != "free" || arguments.size() != 1)
        return std::nullopt;
    graph_.emit({release(), site.location});
    return Expr();
}

ir::Expr Lowering::builtin(const clang::CallExpr& node, const clang::FunctionDecl& declaration) {
    const unsigned id = declaration.getBuiltinID();
    const builtins::Context& known = context_.BuiltinInfo;
    const std::string name = declaration.getNameAsString();
    const Site where = site(node);
    const auto arguments = arguments_of(node);
    switch (id) {
    case builtins::BI__builtin_expect:
    case builtins::BI__builtin_expect_with_probability:
    case builtins::BI__builtin_unpredictable:
    case builtins::BI__builtin_assume_aligned:
        return convert(values(arguments).front(), type_of(node));
    case builtins::BI__builtin_assume: // It would let the optimiser remove a check.
        return nullptr;
    case builtins::BI__builtin_unreachable:
        graph_.terminate({ir::Unreachable{oblige(ObligationKind::Unreachable, where)}, where.location});
        return nullptr;
    case builtins::BIalloca:
    case builtins::BI__builtin_alloca:
    case builtins::BI__builtin_alloca_uninitialized:
        return compute(type_of(node), where,
                       ir::StackAllocate{nullptr, convert(value(*arguments[0]), size_type_), false});
    case builtins::BI__builtin_va_start: {
        const std::vector<const ir::Variable*>& parameters = function_.body->parameters;
        const std::string last = parameters.empty() ? "0" : parameters.back()->name;
        return opaque(type_of(node), name + "($0, " + last + ")", {value(*arguments[0])}, node, true);
    }
    case builtins::BI__builtin_constant_p:
    case builtins::BI__builtin_object_size:
    case builtins::BI__builtin_dynamic_object_size: {
        // They evaluate nothing, and may always answer that they do not know.
        if (Expr answer = known_value(node))
            return answer;
        const bool is_upper_bound =
            arguments.size() == 2 && arguments[1]->EvaluateKnownConstInt(context_) < 2;
        return constant(type_of(node), is_upper_bound ? -1 : 0);
    }
    default:
        break;
    }
    if (Expr result = known_value(node))
        return result;
    Expr result = opaque_call(name, arguments, node, !known.isConst(id) && !known.isPure(id));
    if (declaration.isNoReturn())
        graph_.terminate({ir::Unreachable{}, where.location});
    return result;
}

} // namespace gradus::frontend
