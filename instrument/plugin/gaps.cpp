// Gaps behind the globals that Clang does not pad: those that are aligned too strictly, and those that the
// linker may replace.
#include "instrument/plugin/steps.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace gradus::instrument::plugin {
namespace {

/// A common symbol may be merged with a larger one, and the objects of a section may be read as one array.
bool lacks_gap(const llvm::GlobalVariable& global) {
    constexpr uint64_t strictest_padded = 32;
    return !global.isDeclarationForLinker() && !global.hasCommonLinkage() && !global.hasSection() &&
           !global.isThreadLocal() &&
           (global.isInterposable() || global.getAlign().valueOrOne() > strictest_padded);
}

/// Puts a longer global in its place.
llvm::GlobalVariable* lengthen(llvm::GlobalVariable& global, uint64_t gap) {
    llvm::Type* bytes = llvm::ArrayType::get(llvm::Type::getInt8Ty(global.getContext()), gap);
    llvm::Constant* value =
        llvm::ConstantStruct::getAnon({global.getInitializer(), llvm::Constant::getNullValue(bytes)}, true);
    auto* longer = new llvm::GlobalVariable(*global.getParent(), value->getType(), global.isConstant(),
                                            global.getLinkage(), value, "", &global);
    longer->copyAttributesFrom(&global);
    longer->setAlignment(global.getParent()->getDataLayout().getPreferredAlign(&global));
    longer->copyMetadata(&global, 0);
    longer->takeName(&global);
    global.replaceAllUsesWith(longer);
    global.eraseFromParent();
    return longer;
}

} // namespace

bool pad_remaining_globals(llvm::Module& module) {
    constexpr uint64_t least_gap = 32;
    constexpr uint64_t widest_gap = 4096;
    const bool tracks_ownership = module.getNamedGlobal("gradus_first_zero") != nullptr;
    if (!tracks_ownership || llvm::none_of(module.globals(), lacks_gap))
        return false;
    llvm::Function* constructor = llvm::createSanitizerCtor(module, "gradus_add_gaps");
    llvm::appendToGlobalCtors(module, constructor, 2);
    llvm::IRBuilder<> builder(constructor->getEntryBlock().getTerminator());
    const llvm::FunctionCallee add_gap =
        module.getOrInsertFunction("gradus_add_gap", builder.getVoidTy(), builder.getPtrTy(),
                                   builder.getInt64Ty(), builder.getInt64Ty());
    for (llvm::GlobalVariable& global : llvm::make_early_inc_range(module.globals())) {
        if (!lacks_gap(global))
            continue;
        const uint64_t size = module.getDataLayout().getTypeAllocSize(global.getValueType());
        const uint64_t gap = least_gap + std::min(size, widest_gap);
        // The name may come to mean another file's object, which has no such gap. The alias never does.
        auto* own = llvm::GlobalAlias::create(llvm::GlobalValue::PrivateLinkage, "", lengthen(global, gap));
        builder.CreateCall(add_gap, {own, builder.getInt64(size), builder.getInt64(gap)});
    }
    return true;
}

} // namespace gradus::instrument::plugin
