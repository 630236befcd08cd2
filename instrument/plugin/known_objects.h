// Where an address is seen to come from a variable, its bounds can stand in for the tags.
#pragma once

#include "instrument/plugin/shortcut.h"

namespace gradus::instrument::plugin {

struct KnownObject {
    llvm::Value* start;
    uint64_t size;
    bool is_constant = false;
};

/// From the start of the object to `pointer`, in bytes.
llvm::Value* distance(llvm::IRBuilder<>& builder, const KnownObject& object, llvm::Value* pointer);

/// Whether `size` bytes at `offset` lie within it.
Comparisons lies_within(llvm::IRBuilder<>& builder, const KnownObject& object, llvm::Value* offset,
                        llvm::Value* size);

/// Whether each local's scope begins and ends at markers that name it, and only there.
bool has_evident_scopes(const llvm::Function& function);

/// A new variable of one byte, which is 1 while the marked `local` is in scope.
llvm::AllocaInst* track_scope(llvm::CallInst& local);

/// The variables of one function's tests.
class KnownObjects {
public:
    explicit KnownObjects(const llvm::Function& function) : knows_locals_(has_evident_scopes(function)) {}

    /// A local, or an object of static duration that this file defines.
    std::optional<KnownObject> around(llvm::Value* pointer) const;

private:
    bool knows_locals_;
};

} // namespace gradus::instrument::plugin
