#pragma once

#include <clang/Basic/SourceLocation.h>

#include <unordered_set>

namespace clang {
class ASTContext;
class VarDecl;
} // namespace clang

namespace gradus::frontend {

/// What must be known of the whole file before any of it is lowered.
struct Survey {
    /// Canonical declarations. The decay of an array takes its address.
    std::unordered_set<const clang::VarDecl*> address_taken;
    /// Where the tree is deeper than the later passes may recurse, if anywhere.
    clang::SourceLocation too_deep;
};

Survey survey(const clang::ASTContext& context);

} // namespace gradus::frontend
