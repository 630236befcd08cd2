// The running code's rights, which are loaded once after each call that may change them.
#pragma once

#include "instrument/plugin/shortcut.h"

namespace gradus::instrument::plugin {

class Rights {
public:
    Rights(llvm::Function& function, const llvm::TargetLibraryInfo& library);

    /// Whether the tag lets all of its word be used.
    Comparison permit(llvm::IRBuilder<>& builder, llvm::Value* tag, bool is_write) const;
    Comparison are_undivided(llvm::IRBuilder<>& builder) const;

    /// They are to be promoted to registers.
    [[nodiscard]] llvm::ArrayRef<llvm::AllocaInst*> variables() const { return fields_; }

private:
    llvm::Value* field(llvm::IRBuilder<>& builder, size_t offset, uint8_t if_nothing_moves) const;

    /// One for each of the first bytes of `gradus_rights`, or none in a program where nothing moves.
    llvm::SmallVector<llvm::AllocaInst*> fields_;
};

} // namespace gradus::instrument::plugin
