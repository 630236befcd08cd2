#include "instrument/plugin/known_objects.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>

namespace gradus::instrument::plugin {
namespace {

/// The operand of GRADUS_FLAT, or null.
llvm::Value* unflattened(llvm::Value* value) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(value);
    const auto* text = call != nullptr ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr;
    const bool is_flat = text != nullptr && text->getAsmString().empty() && call->arg_size() == 1 &&
                         text->getConstraintString().starts_with("=r,0");
    return is_flat ? call->getArgOperand(0) : nullptr;
}

std::optional<uint64_t> size_of_variable(const llvm::Value& start) {
    if (marker_of(start) == Marker::Local)
        return size_of_local(llvm::cast<llvm::CallInst>(start));
    const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(&start);
    if (global == nullptr || !global->hasExactDefinition() || !global->isDSOLocal())
        return std::nullopt;
    // Its type would not do, since that may include a gap.
    for (const llvm::User* user : global->users())
        if (calls(*user, "gradus_add_global"))
            return constant_argument(*llvm::cast<llvm::CallInst>(user), 1);
    return std::nullopt;
}

} // namespace

llvm::Value* distance(llvm::IRBuilder<>& builder, const KnownObject& object, llvm::Value* pointer) {
    llvm::Value* sum = builder.getInt64(0);
    const auto add = [&](llvm::Value* part) {
        sum = sum == builder.getInt64(0) ? part : builder.CreateAdd(sum, part);
    };
    while (pointer != object.start) {
        if (auto* step = llvm::dyn_cast<llvm::GEPOperator>(pointer)) {
            add(llvm::emitGEPOffset(&builder, builder.GetInsertBlock()->getDataLayout(), step, true));
            pointer = step->getPointerOperand();
        } else if (llvm::Value* operand = unflattened(pointer)) {
            pointer = operand;
        } else {
            add(builder.CreatePtrDiff(builder.getInt8Ty(), pointer, object.start));
            break;
        }
    }
    return sum;
}

Comparisons lies_within(llvm::IRBuilder<>& builder, const KnownObject& object, llvm::Value* offset,
                        llvm::Value* size) {
    llvm::Value* room = builder.getInt64(object.size);
    return {{size, llvm::CmpInst::ICMP_ULE, room},
            {offset, llvm::CmpInst::ICMP_ULE, builder.CreateSub(room, size)}};
}

bool has_evident_scopes(const llvm::Function& function) {
    return !function.callsFunctionThatReturnsTwice() &&
           llvm::all_of(llvm::instructions(function), [](const llvm::Instruction& each) {
               const Marker marker = marker_of(each);
               return (marker != Marker::BeginLocal && marker != Marker::EndLocal) ||
                      marker_of(*each.getOperand(0)) == Marker::Local;
           });
}

llvm::AllocaInst* track_scope(llvm::CallInst& local) {
    llvm::IRBuilder<> builder(&*local.getFunction()->getEntryBlock().begin());
    llvm::AllocaInst* is_in_scope = builder.CreateAlloca(builder.getInt8Ty());
    const auto set_after = [&](llvm::Instruction& marker, bool value) {
        builder.SetInsertPoint(marker.getNextNode());
        builder.CreateStore(builder.getInt8(value), is_in_scope);
    };
    set_after(local, false);
    for (llvm::User* user : local.users())
        if (const Marker marker = marker_of(*user);
            marker == Marker::BeginLocal || marker == Marker::EndLocal)
            set_after(*llvm::cast<llvm::Instruction>(user), marker == Marker::BeginLocal);
    return is_in_scope;
}

std::optional<KnownObject> KnownObjects::around(llvm::Value* pointer) {
    auto* start = const_cast<llvm::Value*>(llvm::getUnderlyingObjectAggressive(pointer));
    if (llvm::Value* operand = unflattened(start))
        start = llvm::getUnderlyingObject(operand);
    const auto [entry, is_new] = sizes_.try_emplace(start);
    if (is_new && (knows_locals_ || marker_of(*start) != Marker::Local))
        entry->second = size_of_variable(*start);
    if (!entry->second)
        return std::nullopt;
    return KnownObject{start, *entry->second};
}

} // namespace gradus::instrument::plugin
