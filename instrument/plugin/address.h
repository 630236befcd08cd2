// Tells which addresses differ by a constant.
#pragma once

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Value.h>

#include <vector>

namespace gradus::instrument::plugin {

/// `base + offset`, modulo 2 to the 64.
struct Address {
    /// A pointer and then any indices, each with its factor.
    using Base = std::vector<std::pair<llvm::Value*, uint64_t>>;

    Base base;
    int64_t offset = 0; ///< Small enough for sums of a few not to overflow.
};

Address split_address(llvm::Value* pointer, const llvm::DataLayout& layout);

} // namespace gradus::instrument::plugin
