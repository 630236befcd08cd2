// Makes the debug information of generated C that of the user's source. C has no way to say that a variable
// has another name, lives behind a pointer, or is visible on some lines only.
#include "instrument/plugin/description.h"
#include "instrument/plugin/notes.h"
#include "instrument/plugin/steps.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <map>

namespace gradus::instrument::plugin {
namespace {

struct Described {
    Record function;
    std::vector<Record> variables;
};

/// By the name of the function.
using Description = llvm::StringMap<Described>;

Description take_description(llvm::Module& module) {
    Description description;
    std::istringstream in = take_note(module, description_name);
    Described* current = nullptr;
    for (Record record; in >> record;) {
        if (record.kind == Record::Function)
            current = &(description[record.name] = {record});
        else if (current != nullptr)
            current->variables.push_back(record);
    }
    return description;
}

/// The user's blocks, each of which is known by its last line.
class Scopes {
public:
    Scopes(llvm::DISubprogram& function, const std::vector<Record>& variables) : function_(function) {
        std::map<unsigned, unsigned> first_lines;
        for (const Record& variable : variables) {
            if (variable.kind == Record::Static || variable.position != 0 || variable.last_line == 0)
                continue;
            unsigned& first = first_lines.try_emplace(variable.last_line, variable.line).first->second;
            first = std::min(first, variable.line);
        }
        // From the outside in, so that a block finds its parent.
        for (const auto& [last, first] : llvm::reverse(first_lines)) {
            auto* block = llvm::DILexicalBlock::getDistinct(function.getContext(), at(first),
                                                            function.getFile(), first, 0);
            blocks_[last] = block;
            for (unsigned line = first; line <= last; ++line)
                innermost_[line] = block;
        }
    }

    [[nodiscard]] llvm::DILocalScope* at(unsigned line) const { return find(innermost_, line); }

    [[nodiscard]] llvm::DILocalScope* of(const Record& variable) const {
        return variable.position != 0 ? &function_ : find(blocks_, variable.last_line);
    }

private:
    using ByLine = llvm::DenseMap<unsigned, llvm::DILocalScope*>;

    [[nodiscard]] llvm::DILocalScope* find(const ByLine& scopes, unsigned line) const {
        return scopes.contains(line) ? scopes.at(line) : &function_;
    }

    llvm::DISubprogram& function_;
    ByLine blocks_, innermost_;
};

void describe(llvm::DbgVariableRecord& declaration, const Record& variable, llvm::DILocalScope* scope) {
    llvm::LLVMContext& context = scope->getContext();
    llvm::DIType* type = declaration.getVariable()->getType();
    if (variable.kind == Record::Pointer) {
        type = llvm::cast<llvm::DIDerivedType>(type)->getBaseType();
        declaration.setExpression(llvm::DIExpression::get(context, {llvm::dwarf::DW_OP_deref}));
    }
    declaration.setVariable(llvm::DILocalVariable::getDistinct(
        context, scope, variable.source_name, scope->getFile(), variable.line, type, variable.position,
        llvm::DINode::FlagZero, 0, nullptr));
    declaration.setDebugLoc(llvm::DILocation::get(context, variable.line, 0, scope));
}

/// Whatever variable or label is not described is generated, and is hidden.
void describe_body(llvm::Function& function, const Described& described) {
    llvm::DISubprogram& subprogram = *function.getSubprogram();
    const Scopes scopes(subprogram, described.variables);
    llvm::StringMap<const Record*> variables;
    for (const Record& variable : described.variables)
        variables[variable.name] = &variable;

    llvm::SmallVector<llvm::Metadata*> kept;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        const llvm::DILocation* location = instruction.getDebugLoc();
        if (location != nullptr && location->getFile() == subprogram.getFile())
            instruction.setDebugLoc(llvm::DILocation::get(function.getContext(), location->getLine(), 0,
                                                          scopes.at(location->getLine())));
        for (llvm::DbgRecord& record : llvm::make_early_inc_range(instruction.getDbgRecordRange())) {
            auto* declaration = llvm::dyn_cast<llvm::DbgVariableRecord>(&record);
            const Record* variable =
                declaration != nullptr ? variables.lookup(declaration->getVariable()->getName()) : nullptr;
            if (variable == nullptr) {
                record.eraseFromParent();
                continue;
            }
            describe(*declaration, *variable, scopes.of(*variable));
            kept.push_back(declaration->getVariable());
        }
    }
    subprogram.replaceRetainedNodes(llvm::MDTuple::get(function.getContext(), kept));
}

/// The nodes have no setters for these operands.
enum Operand : unsigned { VariableScope = 0, VariableName = 1, VariableDisplayName = 4, FunctionName = 2 };

void rename(llvm::MDNode& node, Operand operand, const std::string& name) {
    node.replaceOperandWith(operand, llvm::MDString::get(node.getContext(), name));
}

void describe_static_locals(llvm::Function& function, const Described& described) {
    for (const Record& variable : described.variables) {
        llvm::SmallVector<llvm::DIGlobalVariableExpression*> found;
        const llvm::GlobalVariable* object = function.getParent()->getNamedGlobal(variable.name);
        if (variable.kind == Record::Static && object != nullptr)
            object->getDebugInfo(found);
        for (const llvm::DIGlobalVariableExpression* each : found) {
            each->getVariable()->replaceOperandWith(VariableScope, function.getSubprogram());
            for (const Operand name : {VariableName, VariableDisplayName})
                rename(*each->getVariable(), name, variable.source_name);
        }
    }
}

} // namespace

bool describe_source(llvm::Module& module) {
    const Description description = take_description(module);
    for (llvm::Function& function : module) {
        llvm::DISubprogram* subprogram = function.isDeclaration() ? nullptr : function.getSubprogram();
        const auto found =
            subprogram != nullptr ? description.find(subprogram->getName()) : description.end();
        if (found == description.end())
            continue;
        rename(*subprogram, FunctionName, found->second.function.source_name);
        describe_body(function, found->second);
        describe_static_locals(function, found->second);
    }
    return true;
}

} // namespace gradus::instrument::plugin
