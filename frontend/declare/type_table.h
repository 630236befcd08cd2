#pragma once

#include "frontend/declare/type_speller.h"
#include "ir/type.h"

#include <unordered_map>

namespace clang {
class FieldDecl;
}

namespace gradus::frontend {

/// The IR's types for Clang's: one for each spelling.
class TypeTable {
public:
    TypeTable(const clang::ASTContext& context, TypeSpeller& speller, ir::Types& types)
        : context_(context), speller_(speller), types_(types) {}

    /// Of an object. That of a variable-length array is its element's.
    const ir::Type* of(clang::QualType type);
    /// Of a value, which is neither volatile nor atomic.
    const ir::Type* of_value(clang::QualType type) { return of(type.getAtomicUnqualifiedType()); }

    /// `record` is the type of the field's parent, under any of its names.
    const ir::Field& field(const ir::Type& record, const clang::FieldDecl& field) const;

private:
    void describe(clang::QualType type, ir::Type& result);
    void lay_out(const clang::RecordDecl& record, ir::Type& result);

    const clang::ASTContext& context_;
    TypeSpeller& speller_;
    ir::Types& types_;
    std::unordered_map<const void*, const ir::Type*> by_identity_;
    std::map<std::pair<std::string, const clang::EnumDecl*>, const ir::Type*> by_spelling_;
    std::unordered_map<const clang::FieldDecl*, size_t> field_indices_;
};

Integer to_integer(const llvm::APSInt& value);

} // namespace gradus::frontend
