#include "instrument/plugin/notes.h"

#include <llvm/IR/Constants.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace gradus::instrument::plugin {

std::istringstream take_note(llvm::Module& module, llvm::StringRef name) {
    llvm::GlobalVariable* constant = module.getNamedGlobal(name);
    if (constant == nullptr)
        return {};
    std::istringstream text(
        llvm::cast<llvm::ConstantDataArray>(constant->getInitializer())->getAsCString().str());
    llvm::removeFromUsedLists(module, [&](const llvm::Constant* each) { return each == constant; });
    constant->removeDeadConstantUsers();
    constant->eraseFromParent();
    return text;
}

} // namespace gradus::instrument::plugin
