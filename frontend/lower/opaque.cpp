#include "frontend/c_text.h"
#include "frontend/declare/constants.h"
#include "frontend/lower/lowering.h"

#include <fmt/format.h>

namespace gradus::frontend {
namespace {

using clang::Stmt;

/// Keeps C text from being read as operands.
std::string escape_dollars(std::string_view text) {
    std::string escaped;
    for (const char character : text)
        escaped.append(character == '$' ? 2 : 1, character);
    return escaped;
}

std::string type_name(const ir::Type& type) {
    return escape_dollars(type.declare());
}

/// `$0, $1, ...`
std::string placeholders(size_t count) {
    std::string text;
    for (size_t i = 0; i < count; ++i)
        text += fmt::format("{}${}", i > 0 ? ", " : "", i);
    return text;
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

ir::Expr Lowering::opaque(const ir::Type* type, std::string text, Operands operands, const Stmt& node,
                          bool writes_memory) {
    ir::Opaque instruction{nullptr, std::move(text), std::move(operands), writes_memory};
    if (type->kind != ir::Type::Kind::Void)
        return compute(type, site(node), std::move(instruction));
    graph_.emit({std::move(instruction), locate(node.getSourceRange())});
    return nullptr;
}

ir::Expr Lowering::opaque_call(const std::string& name, llvm::ArrayRef<const clang::Expr*> arguments,
                               const clang::Expr& node, bool writes_memory) {
    const std::vector<Expr> evaluated = values(arguments);
    return opaque(type_of(node), fmt::format("{}({})", name, placeholders(evaluated.size())),
                  {evaluated.begin(), evaluated.end()}, node, writes_memory);
}

/// Any conversion; it is opaque only if one of the types is.
ir::Expr Lowering::opaque_conversion(const Expr& operand, const ir::Type* type, const clang::Expr& node) {
    const auto is_opaque = [](const ir::Type* each) { return each->kind == ir::Type::Kind::Opaque; };
    if (operand->type == type || (!is_opaque(operand->type) && !is_opaque(type)))
        return convert(operand, type);
    const auto* cast = dyn_cast<clang::CastExpr>(&node);
    const bool is_splat = cast != nullptr && cast->getCastKind() == clang::CK_VectorSplat;
    return opaque(type, is_splat ? "$0 - (" + type_name(*type) + "){0}" : "(" + type_name(*type) + ")$0",
                  {operand}, node);
}

/// The list for a vector or a complex number.
ir::Expr Lowering::opaque_list(const clang::InitListExpr& list) {
    const std::vector<Expr> evaluated = values({list.getInits(), list.getNumInits()});
    return opaque(type_of(list),
                  fmt::format("({}){{{}}}", type_name(*type_of(list)), placeholders(evaluated.size())),
                  {evaluated.begin(), evaluated.end()}, list);
}

ir::Expr Lowering::unmodelled(const clang::Expr& node) {
    const ir::Type* type = type_of(node);
    switch (node.getStmtClass()) {
    case Stmt::VAArgExprClass:
        return opaque(type, "__builtin_va_arg($0, " + type_name(*type) + ")",
                      {value(*cast<clang::VAArgExpr>(node).getSubExpr())}, node, true);
    case Stmt::AtomicExprClass: {
        const auto& atomic = cast<clang::AtomicExpr>(node);
        return opaque_call(atomic.getOpAsString().str(), written_arguments(atomic), node, true);
    }
    case Stmt::ShuffleVectorExprClass: {
        const auto& shuffle = cast<clang::ShuffleVectorExpr>(node);
        std::vector<const clang::Expr*> arguments(shuffle.getNumSubExprs());
        for (unsigned i = 0; i < arguments.size(); ++i)
            arguments[i] = shuffle.getExpr(i);
        return opaque_call("__builtin_shufflevector", arguments, node, false);
    }
    case Stmt::ConvertVectorExprClass:
        return opaque(type, "__builtin_convertvector($0, " + type_name(*type) + ")",
                      {value(*cast<clang::ConvertVectorExpr>(node).getSrcExpr())}, node);
    case Stmt::ImaginaryLiteralClass:
        return opaque(type, "(" + type_name(*type) + "){0, $0}",
                      {value(*cast<clang::ImaginaryLiteral>(node).getSubExpr())}, node);
    case Stmt::InitListExprClass:
        return opaque_list(cast<clang::InitListExpr>(node));
    case Stmt::SourceLocExprClass:
        return opaque(type, escape_dollars(spell_initializer(unit_.symbols, node).text), {}, node);
    default:
        unit_.symbols.report_unsupported(node.getSourceRange(), "this kind of expression");
        return opaque(type, "0", {}, node);
    }
}

/// Tests the access that an opaque operation is about to make.
ir::PlacePtr Lowering::accessed(const Place& place, bool is_write, const clang::Expr& node) {
    if (place->is_memory()) {
        const Site where = site(node);
        graph_.emit(
            {ir::CheckAccess{place, is_write, oblige(ir::ObligationKind::Ownership, where)}, where.location});
    }
    return place;
}

void Lowering::assembly(const clang::GCCAsmStmt& node) {
    if (node.isAsmGoto())
        return unit_.symbols.report_unsupported(node.getSourceRange(), "'asm goto'");
    Operands operands;
    const auto add = [&](llvm::StringRef name, llvm::StringRef constraint, const clang::Expr& operand,
                         bool is_write) {
        if (operand.isLValue())
            operands.emplace_back(accessed(hold(place(operand), site(operand)), is_write, operand));
        else
            operands.emplace_back(hold(value(operand), site(operand)));
        return fmt::format("{}{}(${})", name.empty() ? "" : "[" + name.str() + "] ",
                           escape_dollars(quote(constraint)), operands.size() - 1);
    };
    std::vector<std::string> outputs(node.getNumOutputs());
    std::vector<std::string> inputs(node.getNumInputs());
    std::vector<std::string> clobbers(node.getNumClobbers());
    for (unsigned i = 0; i < outputs.size(); ++i)
        outputs[i] = add(node.getOutputName(i), node.getOutputConstraint(i), *node.getOutputExpr(i), true);
    for (unsigned i = 0; i < inputs.size(); ++i)
        inputs[i] = add(node.getInputName(i), node.getInputConstraint(i), *node.getInputExpr(i), false);
    for (unsigned i = 0; i < clobbers.size(); ++i)
        clobbers[i] = quote(node.getClobber(i));

    std::string text = escape_dollars(quote(node.getAsmString()->getString()));
    if (!node.isSimple())
        text += fmt::format(" : {} : {} : {}", fmt::join(outputs, ", "), fmt::join(inputs, ", "),
                            fmt::join(clobbers, ", "));
    opaque(types_.of(context_.VoidTy), "__asm__ __volatile__(" + text + ")", std::move(operands), node, true);
}

} // namespace gradus::frontend
