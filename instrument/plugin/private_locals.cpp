// A local whose address goes nowhere, once calls are inlined, needs no tags. It moves from the side stack to
// the machine's, and from there the optimiser can take it to registers.
#include "instrument/cleared.h"
#include "instrument/plugin/known_objects.h"
#include "instrument/plugin/steps.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace gradus::instrument::plugin {
namespace {

using Pointers = llvm::SmallSetVector<llvm::Value*, 16>;

/// The local, and all that is computed from it as a pointer.
Pointers pointers_into(llvm::CallInst& local) {
    Pointers pointers;
    pointers.insert(&local);
    for (size_t i = 0; i < pointers.size(); ++i)
        for (llvm::User* user : pointers[i]->users())
            if (llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst>(user))
                pointers.insert(user);
    return pointers;
}

bool keeps_address_private(const llvm::Use& use, const Pointers& pointers) {
    const llvm::User* user = use.getUser();
    if (llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::ICmpInst>(user))
        return llvm::all_of(user->operand_values(), [&](const llvm::Value* operand) {
            return !operand->getType()->isPointerTy() ||
                   pointers.contains(const_cast<llvm::Value*>(operand)) ||
                   (llvm::isa<llvm::ICmpInst>(user) && llvm::isa<llvm::ConstantPointerNull>(operand));
        });
    if (llvm::isa<llvm::PtrToIntInst>(user))
        return llvm::all_of(user->users(),
                            [](const llvm::User* each) { return calls(*each, "gradus_show_"); });
    if (llvm::isa<llvm::StoreInst>(user))
        return use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex();
    return llvm::isa<llvm::LoadInst, llvm::GetElementPtrInst, llvm::MemIntrinsic>(user) ||
           marker_of(*user) != Marker::None;
}

bool is_private(const Pointers& pointers) {
    return llvm::all_of(pointers, [&](const llvm::Value* pointer) {
        return llvm::all_of(pointer->uses(),
                            [&](const llvm::Use& use) { return keeps_address_private(use, pointers); });
    });
}

void test_bounds(const Test& test, const KnownObject& local, llvm::AllocaInst* scope) {
    llvm::IRBuilder<> builder(test.call);
    llvm::Module& module = *test.call->getModule();
    llvm::Value* offset = distance(builder, local, test.pointer());
    llvm::Value* is_in_scope = builder.CreateIsNotNull(builder.CreateLoad(builder.getInt8Ty(), scope));
    llvm::Value* passes =
        builder.CreateAnd(evaluate(builder, lies_within(builder, local, offset, test.size())), is_in_scope);

    builder.SetInsertPoint(llvm::SplitBlockAndInsertIfElse(passes, test.call, test.is_check()));
    builder
        .CreateCall(
            module.getOrInsertFunction("gradus_refuse_local", builder.getVoidTy(), builder.getInt64Ty(),
                                       builder.getInt64Ty(), builder.getInt32Ty()),
            {offset, builder.getInt64(local.size), builder.CreateZExt(is_in_scope, builder.getInt32Ty())})
        ->addFnAttr(llvm::Attribute::Cold);
    if (test.is_check())
        builder.CreateCall(module.getOrInsertFunction("gradus_fail", builder.getVoidTy(), builder.getPtrTy()),
                           {test.call->getArgOperand(2)});
    else
        test.call->replaceAllUsesWith(llvm::IRBuilder<>(test.call).CreateZExt(passes, test.call->getType()));
    test.call->eraseFromParent();
}

void move_to_machine_stack(llvm::CallInst& local, const Pointers& pointers) {
    const KnownObject object{&local, size_of_local(local)};
    llvm::AllocaInst* scope = track_scope(local);
    llvm::SmallSetVector<llvm::CallInst*, 16> markers;
    for (llvm::Value* pointer : pointers) {
        for (llvm::User* user : pointer->users()) {
            if (marker_of(*user) != Marker::None)
                markers.insert(llvm::cast<llvm::CallInst>(user));
            // A tail call promises to touch nothing on the machine's stack.
            if (auto* call = llvm::dyn_cast<llvm::MemIntrinsic>(user))
                call->setTailCall(false);
        }
    }
    for (llvm::CallInst* marker : markers) {
        if (const std::optional<Test> test = as_test(*marker)) {
            test_bounds(*test, object, scope);
        } else if (marker_of(*marker) != Marker::Overlaps) {
            marker->eraseFromParent();
        } else if (pointers.contains(marker->getArgOperand(0)) !=
                   pointers.contains(marker->getArgOperand(2))) {
            marker->replaceAllUsesWith(llvm::Constant::getNullValue(marker->getType()));
            marker->eraseFromParent();
        }
    }

    auto* frame = llvm::cast<llvm::CallInst>(local.getArgOperand(0));
    llvm::IRBuilder<> builder(scope);
    llvm::AllocaInst* storage = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), object.size));
    storage->setAlignment(llvm::Align(*constant_argument(*frame, 1)));
    local.replaceAllUsesWith(storage);
    local.eraseFromParent();
    // So that the locals of different inlined calls can share their room.
    llvm::IRBuilder<>(frame).CreateLifetimeStart(storage);
    for (llvm::User* user : frame->users())
        if (marker_of(*user) == Marker::PopFrame)
            llvm::IRBuilder<>(llvm::cast<llvm::Instruction>(user)).CreateLifetimeEnd(storage);
}

bool remove_if_empty(llvm::CallInst& frame) {
    if (!llvm::all_of(frame.users(),
                      [](const llvm::User* user) { return marker_of(*user) == Marker::PopFrame; }))
        return false;
    for (llvm::User* pop : llvm::make_early_inc_range(frame.users()))
        llvm::cast<llvm::Instruction>(pop)->eraseFromParent();
    frame.eraseFromParent();
    return true;
}

} // namespace

bool promote_private_locals(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    llvm::SmallVector<llvm::CallInst*> frames;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        // An inner owner may not use the locals that it was not given.
        if (calls(instruction, "gradus_enter_"))
            return false;
        if (marker_of(instruction) == Marker::PushFrame)
            frames.push_back(llvm::cast<llvm::CallInst>(&instruction));
    }
    if (frames.empty() || !has_evident_scopes(function))
        return false;

    bool has_changed = false;
    for (llvm::CallInst* frame : frames) {
        for (llvm::User* user : llvm::to_vector(frame->users())) {
            auto* local = llvm::dyn_cast<llvm::CallInst>(user);
            // The optimiser would take what has not been cleared to have no fixed value.
            if (marker_of(*user) != Marker::Local || size_of_local(*local) > largest_cleared)
                continue;
            if (const Pointers pointers = pointers_into(*local); is_private(pointers)) {
                move_to_machine_stack(*local, pointers);
                has_changed = true;
            }
        }
        has_changed |= remove_if_empty(*frame);
    }
    if (!has_changed)
        return false;

    analyses.invalidate(function, llvm::PreservedAnalyses::none());
    llvm::FunctionPassManager cleanup;
    cleanup.addPass(llvm::SROAPass(llvm::SROAOptions::ModifyCFG));
    cleanup.addPass(llvm::InstSimplifyPass());
    cleanup.addPass(llvm::SimplifyCFGPass());
    cleanup.addPass(llvm::SROAPass(llvm::SROAOptions::ModifyCFG));
    cleanup.run(function, analyses);
    return true;
}

} // namespace gradus::instrument::plugin
