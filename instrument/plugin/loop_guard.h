// One test before a loop, which shows that some of the checks inside will pass each time.
#pragma once

#include "instrument/plugin/markers.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/IntrinsicInst.h>

namespace gradus::instrument::plugin {

struct LoopGuard {
    llvm::Value* holds; ///< At the end of the preheader.
    std::vector<Test> tests;
    std::vector<llvm::WithOverflowInst*> operations;
};

/// For an innermost loop in which nothing is revoked. It writes nothing if the guard would not pay.
std::optional<LoopGuard> write_guard(const llvm::Loop& loop, llvm::ScalarEvolution& evolution,
                                     const llvm::DominatorTree& dominators);

} // namespace gradus::instrument::plugin
