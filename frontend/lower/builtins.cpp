#include "frontend/lower/lowering.h"

#include <clang/Basic/Builtins.h>
#include <fmt/format.h>
#include <llvm/ADT/StringSwitch.h>

namespace gradus::frontend {
namespace {

namespace builtins = clang::Builtin;

bool is_atomic(llvm::StringRef name) {
    return (name.starts_with("__atomic_") || name.starts_with("__c11_atomic_") ||
            name.starts_with("__sync_")) &&
           !name.ends_with("_lock_free");
}

/// A letter for each of the first arguments. Through it, the builtin reads (`r`) or writes (`w`) one object
/// of the type that it points to, or reads one of the type of its own result (`v`).
llvm::StringRef pointer_uses(llvm::StringRef name) {
    return llvm::StringSwitch<llvm::StringRef>(name)
        .Case("__atomic_load", "rw")
        .Case("__atomic_store", "wr")
        .Case("__atomic_exchange", "wrw")
        .Case("__atomic_compare_exchange", "wwr")
        .Case("__atomic_compare_exchange_n", "ww")
        .StartsWith("__c11_atomic_compare_exchange", "ww")
        .Cases("__atomic_load_n", "__c11_atomic_load", "__builtin_nontemporal_load", "r")
        .Case("__builtin_nontemporal_store", "-w")
        .EndsWith("_overflow", "--w")
        .StartsWith("__builtin_addc", "---w")
        .StartsWith("__builtin_subc", "---w")
        .StartsWith("__builtin_ia32_addcarry", "---w")
        .StartsWith("__builtin_ia32_subborrow", "---w")
        .StartsWith("__builtin_ia32_movnti", "w")
        .StartsWith("__builtin_ia32_lddqu", "v")
        .Default(is_atomic(name) ? "w" : "");
}

/// Clang keeps them in an order of its own.
std::vector<const clang::Expr*> written_arguments(const clang::AtomicExpr& node) {
    const llvm::ArrayRef<const clang::Expr*> stored(node.getSubExprs(), node.getNumSubExprs());
    switch (stored.size()) {
    case 3:
        return {stored[0], stored[2], stored[1]};
    case 4:
        return {stored[0], stored[2], stored[3], stored[1]};
    case 5:
        return {stored[0], stored[2], stored[4], stored[1], stored[3]};
    case 6:
        return {stored[0], stored[2], stored[4], stored[5], stored[1], stored[3]};
    default:
        return stored;
    }
}

} // namespace

ir::Expr Lowering::builtin(const clang::CallExpr& node, const clang::FunctionDecl& declaration) {
    const unsigned id = declaration.getBuiltinID();
    const Site where = site(node);
    const auto arguments = arguments_of(node);
    switch (id) {
    case builtins::BI__builtin_expect:
    case builtins::BI__builtin_expect_with_probability:
    case builtins::BI__builtin_unpredictable:
    case builtins::BI__builtin_assume_aligned:
        return convert(values(arguments).front(), type_of(node));
    case builtins::BI__builtin_assume: // They would let the optimiser remove a check.
    case builtins::BI__builtin_assume_separate_storage:
        return nullptr;
    case builtins::BI__builtin_addressof:
        return address_of(place(*arguments[0], true), type_of(node));
    case builtins::BI__builtin_unreachable:
        graph_.terminate(
            {ir::Unreachable{oblige_code(ir::ObligationKind::Unreachable, where)}, where.location});
        return nullptr;
    case builtins::BIalloca:
    case builtins::BI__builtin_alloca:
    case builtins::BI__builtin_alloca_uninitialized:
    case builtins::BI__builtin_alloca_with_align:
    case builtins::BI__builtin_alloca_with_align_uninitialized: {
        const uint64_t bits =
            arguments.size() == 2 ? arguments[1]->EvaluateKnownConstInt(context_).getZExtValue() : 8;
        return compute(
            type_of(node), where,
            ir::StackAllocate{nullptr, convert(value(*arguments[0]), size_type_), false, bits / 8});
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
    Expr result = opaque_call(declaration.getNameAsString(), arguments, node);
    if (declaration.isNoReturn())
        graph_.terminate({ir::Unreachable{}, where.location});
    return result;
}

ir::Expr Lowering::atomic_operation(const clang::AtomicExpr& node) {
    return opaque_call(node.getOpAsString().str(), written_arguments(node), node);
}

/// An atomic operation is a `?` call, after which all that other threads wrote may be seen.
ir::Expr Lowering::opaque_call(const std::string& name, llvm::ArrayRef<const clang::Expr*> arguments,
                               const clang::Expr& node) {
    const std::vector<Expr> evaluated = values(arguments, &Lowering::constant_or_value);
    if (is_atomic(name))
        assert_unknown(locate(node.getSourceRange()));
    Operands operands(evaluated.begin(), evaluated.end());
    bool writes_memory = is_atomic(name);
    bool reads_memory = false;
    const llvm::StringRef uses = pointer_uses(name);
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (!arguments[i]->getType()->isPointerType())
            continue;
        clang::QualType object = arguments[i]->getType()->getPointeeType();
        const char use = i < uses.size() ? uses[i] : '-';
        if (use == '-') {
            writes_memory |= !object.isConstQualified();
            reads_memory |= name != "__builtin_prefetch";
            continue;
        }
        if (use == 'v' || object->isVoidType())
            object = use == 'v' ? node.getType() : context_.CharTy;
        const Expr pointer = convert(evaluated[i], types_.of(context_.getPointerType(object)));
        operands.emplace_back(accessed(pointee(pointer), use == 'w', node));
    }
    return opaque(type_of(node),
                  {.text = fmt::format("{}({})", name, placeholders(evaluated.size())),
                   .operands = std::move(operands),
                   .writes_memory = writes_memory,
                   .reads_memory = reads_memory,
                   .synchronises = is_atomic(name)},
                  node);
}

} // namespace gradus::frontend
