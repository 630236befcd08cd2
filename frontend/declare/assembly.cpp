#include "frontend/declare/assembly.h"

#include "ir/c_syntax.h"

#include <clang/AST/Expr.h>
#include <fmt/format.h>

namespace gradus::frontend {

std::string spell_assembly(const clang::GCCAsmStmt& node, const std::vector<std::string>& operands,
                           llvm::function_ref<std::string(const std::string&)> escape) {
    std::string text = escape(ir::quote(node.getAsmString()->getString()));
    const auto add_section = [&](unsigned count, const auto& spell) {
        text += " :";
        for (unsigned i = 0; i < count; ++i)
            text += (i > 0 ? ", " : " ") + spell(i);
    };
    const auto operand = [&](llvm::StringRef name, llvm::StringRef constraint, size_t number) {
        return escape((name.empty() ? "" : "[" + name.str() + "] ") + ir::quote(constraint)) + "(" +
               operands[number] + ")";
    };
    if (!node.isSimple()) {
        add_section(node.getNumOutputs(), [&](unsigned i) {
            return operand(node.getOutputName(i), node.getOutputConstraint(i), i);
        });
        add_section(node.getNumInputs(), [&](unsigned i) {
            return operand(node.getInputName(i), node.getInputConstraint(i), node.getNumOutputs() + i);
        });
        add_section(node.getNumClobbers(), [&](unsigned i) { return ir::quote(node.getClobber(i)); });
    }
    if (node.isAsmGoto())
        add_section(node.getNumLabels(), [&](unsigned i) { return escape(node.getLabelName(i).str()); });
    return fmt::format("__asm__ __volatile__{}({})", node.isAsmGoto() ? " goto" : "", text);
}

} // namespace gradus::frontend
