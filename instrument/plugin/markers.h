// A marker is a function of the run time's headers whose calls stay whole while the optimiser runs. It then
// sees the user's code much as in a plain build, and the plug-in sees each test as one instruction.
#pragma once

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/IRBuilder.h>

#include <optional>

namespace gradus::instrument::plugin {

enum class Marker {
    None,
    CheckRead, ///< (pointer, size, site, likely alignment)
    CheckWrite,
    TestRead, ///< (pointer, size), and gives the answer.
    TestWrite,
    ProbeRead, ///< The same, but it may say no when in doubt, and gives no reason. Only the plug-in calls it.
    ProbeWrite,
    Overlaps,   ///< (pointer, size, pointer, size)
    PushFrame,  ///< (size, alignment)
    PopFrame,   ///< (frame)
    Local,      ///< (frame, offset, size)
    BeginLocal, ///< (local, size)
    EndLocal,
};

Marker marker_of(const llvm::Value& value);

/// Whether it calls a function of the run time whose name begins so.
bool calls(const llvm::Value& value, llvm::StringRef prefix);

std::optional<uint64_t> constant_argument(const llvm::CallInst& call, unsigned position);

uint64_t size_of_local(const llvm::CallInst& local);

/// A test of ownership.
struct Test {
    llvm::CallInst* call;
    bool is_write;

    [[nodiscard]] llvm::Value* pointer() const { return call->getArgOperand(0); }
    [[nodiscard]] llvm::Value* size() const { return call->getArgOperand(1); }
    [[nodiscard]] std::optional<uint64_t> known_size() const { return constant_argument(*call, 1); }
    /// It stops the program if it fails.
    [[nodiscard]] bool is_check() const { return call->getType()->isVoidTy(); }

    /// Takes it away, as one that passes.
    void remove() const;
};

std::optional<Test> as_test(llvm::Value& value);

/// Gives one bit.
llvm::Value* probe(llvm::IRBuilder<>& builder, llvm::Value* pointer, llvm::Value* size, bool is_write);

/// Whether the program stops there.
bool is_failure(const llvm::BasicBlock& block);

/// Whether a test that passed before the instruction might fail after it.
bool may_revoke(const llvm::Instruction& instruction, const llvm::TargetLibraryInfo& library);

} // namespace gradus::instrument::plugin
