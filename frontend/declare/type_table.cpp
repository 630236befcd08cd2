#include "frontend/declare/type_table.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/RecordLayout.h>
#include <llvm/ADT/StringExtras.h>

namespace gradus::frontend {

using Kind = ir::Type::Kind;

namespace {

/// An enumeration is spelled as its integer type, so the spelling does not tell it from others.
const clang::EnumDecl* enumeration_behind(clang::QualType type) {
    const clang::Type* inner = type.getTypePtr();
    while (inner->isPointerType() || inner->isArrayType())
        inner = inner->getPointeeOrArrayElementType();
    const auto* enumeration = inner->getAs<clang::EnumType>();
    return enumeration != nullptr ? enumeration->getDecl() : nullptr;
}

} // namespace

Integer to_integer(const llvm::APSInt& value) {
    if (value.isRepresentableByInt64())
        return value.getExtValue();
    return Integer(llvm::toString(value, 10));
}

const ir::Type* TypeTable::of(clang::QualType type) {
    if (const clang::VariableArrayType* array = context_.getAsVariableArrayType(type))
        return of(array->getElementType());
    const ir::Type*& known = by_identity_[type.getAsOpaquePtr()];
    if (known != nullptr)
        return known;
    const Spelling spelling = speller_.spell(type);
    const ir::Type*& spelled = by_spelling_[{spelling.declare(), enumeration_behind(type)}];
    if (spelled == nullptr) {
        // It is known before it is described, since a record may point to itself.
        ir::Type* result = types_.add({.prefix = spelling.prefix, .suffix = spelling.suffix});
        spelled = result;
        describe(type, *result);
    }
    return known = spelled;
}

void TypeTable::describe(clang::QualType type, ir::Type& result) {
    result.is_volatile = type.isVolatileQualified() || type->isAtomicType();
    if (!type->isIncompleteType() && !type->isFunctionType()) {
        result.size = context_.getTypeSizeInChars(type).getQuantity();
        result.alignment = context_.getTypeAlignInChars(type).getQuantity();
    }
    if (const auto* atomic = type->getAs<clang::AtomicType>())
        type = atomic->getValueType();

    if (type->isVoidType()) {
        result.kind = Kind::Void;
    } else if (type->isIntegerType()) {
        result.kind = type->isBooleanType() ? Kind::Bool : Kind::Integer;
        result.bits = context_.getIntWidth(type);
        result.is_signed = type->isSignedIntegerOrEnumerationType();
        if (const clang::EnumDecl* enumeration = enumeration_behind(type))
            for (const clang::EnumConstantDecl* each : enumeration->enumerators())
                result.enumerators.emplace_back(each->getNameAsString(), to_integer(each->getInitVal()));
    } else if (type->isRealFloatingType()) {
        result.kind = Kind::Float;
    } else if (type->isPointerType() || type->isNullPtrType()) {
        result.kind = Kind::Pointer;
        result.element = of(type->isPointerType() ? type->getPointeeType() : context_.VoidTy);
    } else if (const clang::ArrayType* array = context_.getAsArrayType(type)) {
        result.kind = Kind::Array;
        result.element = of(array->getElementType());
        if (const auto* sized = dyn_cast<clang::ConstantArrayType>(array))
            result.count = sized->getZExtSize();
    } else if (const clang::RecordDecl* record = type->getAsRecordDecl()) {
        result.kind = Kind::Record;
        result.is_union = record->isUnion();
        if (record->getDefinition() != nullptr)
            lay_out(*record->getDefinition(), result);
    } else {
        result.kind = type->isFunctionType() ? Kind::Function : Kind::Opaque;
    }
}

void TypeTable::lay_out(const clang::RecordDecl& record, ir::Type& result) {
    const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
    std::vector<ir::Field>& fields = result.fields;

    // A location is one field, or a run of adjacent bit-fields.
    struct Location {
        uint64_t begin, end;
    };
    std::vector<Location> locations;
    std::vector<size_t> location_of;
    bool is_in_run = false;
    for (const clang::FieldDecl* field : record.fields()) {
        const uint64_t bit = layout.getFieldOffset(field->getFieldIndex());
        const unsigned width = field->isBitField() ? field->getBitWidthValue(context_) : 0;
        const bool continues_run = is_in_run && width != 0 && !record.isUnion();
        if (field->isUnnamedBitField() && !continues_run) {
            is_in_run = false;
            continue;
        }
        is_in_run = width != 0;
        const ir::Type* type = of(field->getType());
        const uint64_t end = width != 0 ? (bit + width + 7) / 8 : bit / 8 + type->size;
        if (continues_run)
            locations.back().end = end;
        else
            locations.push_back({bit / 8, end});
        if (field->isUnnamedBitField())
            continue;
        field_indices_[field] = fields.size();
        location_of.push_back(locations.size() - 1);
        const uint64_t offset = locations.back().begin;
        fields.push_back({.name = field->getNameAsString(),
                          .type = type,
                          .offset = offset,
                          .bit_width = width,
                          .bit_offset = static_cast<unsigned>(bit - offset * 8)});
    }
    for (size_t i = 0; i < fields.size(); ++i) {
        const size_t at = location_of[i];
        const bool is_last = record.isUnion() || at + 1 == locations.size();
        fields[i].size = locations[at].end - fields[i].offset;
        fields[i].extent = (is_last ? result.size : locations[at + 1].begin) - fields[i].offset;
    }
}

const ir::Field& TypeTable::field(const ir::Type& record, const clang::FieldDecl& field) const {
    return record.fields.at(field_indices_.at(&field));
}

} // namespace gradus::frontend
