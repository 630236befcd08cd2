// Generated C is compiled so that no operation is undefined. For these, the flag that does it costs too much.
#include "instrument/cleared.h"
#include "instrument/plugin/steps.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/Module.h>

namespace gradus::instrument::plugin {
namespace {

/// For GRADUS_EXACT, whose operation would wrap around like all others. Null for a user's own annotation.
llvm::Value* without_wrapping(const llvm::CallInst& annotation) {
    llvm::StringRef text;
    if (!llvm::getConstantStringInfo(annotation.getArgOperand(1), text) || text != "gradus_exact")
        return nullptr;
    auto* operation = llvm::dyn_cast<llvm::Instruction>(annotation.getArgOperand(0));
    if (llvm::isa_and_nonnull<llvm::OverflowingBinaryOperator>(operation))
        operation->setHasNoSignedWrap();
    return annotation.getArgOperand(0);
}

/// A float that is out of range must give the same integer in every build. To saturate is one way, but the
/// machine's own instruction is another, and much quicker. Null where there is none.
llvm::Value* without_saturating(llvm::CallInst& cast, bool is_signed) {
    using namespace llvm::Intrinsic;
    llvm::Value* real = cast.getArgOperand(0);
    const bool is_float = real->getType()->isFloatTy();
    const unsigned bits = cast.getType()->getScalarSizeInBits() + (is_signed ? 0 : 1);
    const llvm::StringRef features = cast.getFunction()->getFnAttribute("target-features").getValueAsString();
    if ((!is_float && !real->getType()->isDoubleTy()) || bits > 64 || !features.contains("+sse2"))
        return nullptr;
    const ID narrow = is_float ? x86_sse_cvttss2si : x86_sse2_cvttsd2si;
    const ID wide = is_float ? x86_sse_cvttss2si64 : x86_sse2_cvttsd2si64;
    llvm::IRBuilder<> builder(&cast);
    llvm::Value* lanes = builder.CreateInsertElement(
        llvm::FixedVectorType::get(real->getType(), is_float ? 4 : 2), real, uint64_t{0});
    return builder.CreateTrunc(builder.CreateIntrinsic(bits <= 32 ? narrow : wide, {}, {lanes}),
                               cast.getType());
}

/// A local that is not initialised must have some one value. For a large one, any will do that the optimiser
/// cannot know.
llvm::Value* without_clearing(llvm::MemSetInst& clearing) {
    const auto* size = llvm::dyn_cast<llvm::ConstantInt>(clearing.getLength());
    const llvm::MDNode* note = clearing.getMetadata(llvm::LLVMContext::MD_annotation);
    if (note == nullptr || !note->getOperand(0).equalsStr("auto-init") || size == nullptr ||
        size->getZExtValue() <= largest_cleared)
        return nullptr;
    llvm::IRBuilder<> builder(&clearing);
    auto* type = llvm::FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false);
    llvm::CallInst* writes =
        builder.CreateCall(llvm::InlineAsm::get(type, "", "r", false), clearing.getDest());
    writes->setMemoryEffects(llvm::MemoryEffects::argMemOnly());
    writes->addParamAttr(0, llvm::Attribute::NoCapture);
    return writes;
}

llvm::Value* refined(llvm::CallInst& call) {
    switch (call.getIntrinsicID()) {
    case llvm::Intrinsic::annotation:
        return without_wrapping(call);
    case llvm::Intrinsic::fptosi_sat:
        return without_saturating(call, true);
    case llvm::Intrinsic::fptoui_sat:
        return without_saturating(call, false);
    case llvm::Intrinsic::memset:
        return without_clearing(llvm::cast<llvm::MemSetInst>(call));
    default:
        return nullptr;
    }
}

} // namespace

bool refine_operations(llvm::Module& module) {
    for (llvm::Function& function : module) {
        for (llvm::User* user : llvm::make_early_inc_range(function.users())) {
            auto* call = llvm::dyn_cast<llvm::CallInst>(user);
            if (llvm::Value* value = call != nullptr ? refined(*call) : nullptr) {
                call->replaceAllUsesWith(value);
                call->eraseFromParent();
            }
        }
    }
    return true;
}

} // namespace gradus::instrument::plugin
