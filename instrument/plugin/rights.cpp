#include "instrument/plugin/rights.h"

#include <gradus/tags.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace gradus::instrument::plugin {
namespace {

static_assert(offsetof(gradus_rights, is_undivided) == 2, "the floors' tags and this come first");

llvm::GlobalVariable* rights_variable(llvm::Module& module) {
    constexpr const char* name = "gradus_rights";
    if (llvm::GlobalVariable* declared = module.getNamedGlobal(name))
        return declared;
    auto* type = llvm::ArrayType::get(llvm::Type::getInt8Ty(module.getContext()), sizeof(gradus_rights));
    return new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::ExternalLinkage, nullptr, name,
                                    nullptr, llvm::GlobalValue::InitialExecTLSModel);
}

llvm::Value* load_field(llvm::IRBuilder<>& builder, size_t offset) {
    llvm::Value* rights =
        builder.CreateThreadLocalAddress(rights_variable(*builder.GetInsertBlock()->getModule()));
    return builder.CreateLoad(builder.getInt8Ty(),
                              builder.CreateConstGEP1_64(builder.getInt8Ty(), rights, offset));
}

/// The first instruction, and each that follows a call that may change the rights.
std::vector<llvm::Instruction*> load_points(llvm::Function& function,
                                            const llvm::TargetLibraryInfo& library) {
    std::vector<llvm::Instruction*> points = {&function.getEntryBlock().front()};
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        if (call == nullptr || call->isMustTailCall() || marker_of(*call) != Marker::None ||
            !may_revoke(*call, library))
            continue;
        if (!call->isTerminator())
            points.push_back(instruction.getNextNode());
        else
            for (llvm::BasicBlock* next : llvm::successors(&instruction))
                points.push_back(&*next->getFirstInsertionPt());
    }
    return points;
}

} // namespace

Rights::Rights(llvm::Function& function, const llvm::TargetLibraryInfo& library) {
    llvm::Module& module = *function.getParent();
    if (module.getNamedGlobal("gradus_nothing_moves") != nullptr)
        return;
    const std::vector<llvm::Instruction*> points = load_points(function, library);
    llvm::IRBuilder<> builder(points.front());
    llvm::Type* byte = builder.getInt8Ty();
    while (fields_.size() <= offsetof(gradus_rights, is_undivided))
        fields_.push_back(builder.CreateAlloca(byte));
    for (llvm::Instruction* point : points) {
        builder.SetInsertPoint(point);
        for (const auto& [offset, field] : llvm::enumerate(fields_))
            builder.CreateStore(load_field(builder, offset), field);
    }
}

llvm::Value* Rights::field(llvm::IRBuilder<>& builder, size_t offset, uint8_t if_nothing_moves) const {
    if (fields_.empty())
        return builder.getInt8(if_nothing_moves);
    return builder.CreateLoad(builder.getInt8Ty(), fields_[offset]);
}

Comparison Rights::permit(llvm::IRBuilder<>& builder, llvm::Value* tag, bool is_write) const {
    if (is_write)
        return {tag, llvm::CmpInst::ICMP_SGE,
                field(builder, offsetof(gradus_rights, write_tag), GRADUS_LOST)};
    return {tag, llvm::CmpInst::ICMP_UGE, field(builder, offsetof(gradus_rights, read_tag), GRADUS_LOST)};
}

Comparison Rights::are_undivided(llvm::IRBuilder<>& builder) const {
    return {field(builder, offsetof(gradus_rights, is_undivided), 1), llvm::CmpInst::ICMP_UGE,
            builder.getInt8(1)};
}

} // namespace gradus::instrument::plugin
