#include "instrument/plugin/known_objects.h"

#include "instrument/plugin/description.h"
#include "instrument/plugin/notes.h"
#include "instrument/plugin/steps.h"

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

constexpr const char* static_kind = "gradus.static";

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

std::optional<KnownObject> KnownObjects::around(llvm::Value* pointer) const {
    auto* start = const_cast<llvm::Value*>(llvm::getUnderlyingObjectAggressive(pointer));
    if (llvm::Value* operand = unflattened(start))
        start = llvm::getUnderlyingObject(operand);
    if (marker_of(*start) == Marker::Local && knows_locals_)
        return KnownObject{start, size_of_local(*llvm::cast<llvm::CallInst>(start))};
    const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(start);
    const llvm::MDNode* note = global != nullptr ? global->getMetadata(static_kind) : nullptr;
    if (note == nullptr)
        return std::nullopt;
    const auto field = [&](unsigned i) {
        return llvm::mdconst::extract<llvm::ConstantInt>(note->getOperand(i));
    };
    return KnownObject{start, field(0)->getZExtValue(), field(1)->isOne()};
}

bool note_statics(llvm::Module& module) {
    std::istringstream in = take_note(module, statics_name);
    llvm::IRBuilder<> builder(module.getContext());
    std::string name;
    uint64_t size = 0;
    for (bool is_constant = false; in >> name >> size >> is_constant;) {
        llvm::GlobalVariable* global = module.getNamedGlobal(name);
        // The linker might choose another, of another size.
        if (global == nullptr || !global->hasExactDefinition() || !global->isDSOLocal())
            continue;
        global->setMetadata(static_kind,
                            llvm::MDNode::get(module.getContext(),
                                              {llvm::ConstantAsMetadata::get(builder.getInt64(size)),
                                               llvm::ConstantAsMetadata::get(builder.getInt1(is_constant))}));
    }
    return true;
}

} // namespace gradus::instrument::plugin
