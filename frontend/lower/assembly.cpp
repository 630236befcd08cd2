#include "frontend/declare/assembly.h"
#include "frontend/declare/static_initializer.h"
#include "frontend/lower/lowering.h"
#include "ir/c_syntax.h"

#include <clang/AST/Attr.h>
#include <fmt/format.h>

namespace gradus::frontend {
namespace {

/// The register of an operand that is declared like `register long x asm("r10")`, or null.
const clang::AsmLabelAttr* pinned_register(const clang::Expr& operand) {
    const auto* name = dyn_cast<clang::DeclRefExpr>(operand.IgnoreParenLValueCasts());
    const auto* variable = name != nullptr ? dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
    return variable != nullptr && variable->getStorageClass() == clang::SC_Register
               ? variable->getAttr<clang::AsmLabelAttr>()
               : nullptr;
}

/// `*(char (*)[4096])p` tells the compiler what may be touched, and need not all exist.
bool is_mere_bound(const clang::Expr& operand) {
    return operand.isLValue() && operand.getType()->isAggregateType() &&
           isa<clang::UnaryOperator>(operand.IgnoreParens());
}

bool may_write_elsewhere(const clang::GCCAsmStmt& node) {
    for (unsigned i = 0; i < node.getNumClobbers(); ++i)
        if (node.getClobber(i) == "memory")
            return true;
    return node.isSimple() || llvm::any_of(node.children(), [](const clang::Stmt* child) {
               const auto& operand = cast<clang::Expr>(*child);
               return operand.getType()->isPointerType() || is_mere_bound(operand);
           });
}

} // namespace

Lowering::Operands::value_type Lowering::assembly_operand(const clang::Expr& operand, bool is_output) {
    const Site where = site(operand);
    if (is_mere_bound(operand))
        return hold(value(*cast<clang::UnaryOperator>(operand.IgnoreParens())->getSubExpr()), where);
    if (operand.isLValue())
        return accessed(hold(place(operand), where), is_output, operand);
    // A constraint such as "i" needs it to stay a constant.
    if (operand.getType()->isPointerType() && operand.isEvaluatable(context_))
        return ir::make_expr(type_of(operand),
                             ir::Expression::Verbatim{spell_initializer(unit_.symbols, operand).text});
    return hold(constant_or_value(operand), where);
}

// asm goto("..." : : "r"(pinned) : : out);  =>
//   do {
//       __label__ out;
//       register long r asm("r10") = pinned;
//       taken = 0; asm goto("..." : : "r"(r) : : out); if (0) { out: taken = 1; }
//   } while (0);
//   switch (taken) { case 1: goto out; }
void Lowering::assembly(const clang::GCCAsmStmt& node) {
    unit_.symbols.name_all_in(node.getAsmString()->getString());
    Operands operands;
    std::vector<std::string> texts;
    std::string before;
    std::string after;
    const auto add = [&](const clang::Expr& operand, bool is_output) {
        std::string text = fmt::format("{}${}", is_mere_bound(operand) ? "*" : "", operands.size());
        operands.push_back(assembly_operand(operand, is_output));
        if (const clang::AsmLabelAttr* pin = pinned_register(operand)) {
            const std::string copy = names_.invent("pinned");
            before +=
                fmt::format("register {} __asm__({}) = {}; ", escape_dollars(type_of(operand)->declare(copy)),
                            ir::quote(pin->getLabel()), text);
            if (is_output)
                after += fmt::format("{} = {}; ", text, copy);
            text = copy;
        }
        texts.push_back(std::move(text));
    };
    for (const clang::Expr* output : node.outputs())
        add(*output, true);
    for (const clang::Expr* input : node.inputs())
        add(*input, false);

    ir::Switch exits;
    if (node.isAsmGoto()) {
        const ir::Variable& taken = temporary(int_type_, site(node));
        exits.value = ir::value_of(&taken);
        before += fmt::format("${} = 0; ", operands.size());
        for (unsigned i = 0; i < node.getNumLabels(); ++i) {
            const std::string name = escape_dollars(node.getLabelName(i));
            before.insert(0, fmt::format("__label__ {}; ", name));
            after.insert(0, fmt::format("if (0) {{ {}: ${} = {}; }} ", name, operands.size(), i + 1));
            exits.cases.push_back({i + 1, i + 1, label(*node.getLabelExpr(i)->getLabel())});
        }
        operands.emplace_back(ir::place_of(&taken));
    }

    std::string text = spell_assembly(node, texts, escape_dollars);
    if (!before.empty())
        text = fmt::format("do {{ {}{}; {}}} while (0)", before, text, after);
    opaque(types_.of(context_.VoidTy), std::move(text), operands, node, may_write_elsewhere(node));
    for (unsigned i = 0; i < node.getNumOutputs(); ++i)
        if (const auto* output = std::get_if<Place>(&operands[i]))
            write_back(**output);

    if (node.isAsmGoto()) {
        const ir::Location location = locate(node.getSourceRange());
        const Target rest = exits.otherwise = graph_.add_block("after_asm", location);
        graph_.terminate({std::move(exits), location});
        graph_.start(rest);
    }
}

} // namespace gradus::frontend
