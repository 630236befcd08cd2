#include "frontend/declare/type_speller.h"

#include "frontend/c_text.h"
#include "frontend/declare/names.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <fmt/format.h>

namespace gradus::frontend {
namespace {

std::string spell_attribute(const clang::Attr& attribute) {
    const auto with_string = [](const char* name, llvm::StringRef text) {
        return fmt::format("{}({})", name, quote(text));
    };
    switch (attribute.getKind()) {
    case clang::attr::Packed:
        return "packed";
    case clang::attr::MSStruct:
        return "ms_struct";
    case clang::attr::TransparentUnion:
        return "transparent_union";
    case clang::attr::Weak:
        return "weak";
    case clang::attr::Used:
        return "used";
    case clang::attr::NoInline:
        return "noinline";
    case clang::attr::ReturnsTwice:
        return "returns_twice";
    case clang::attr::Constructor:
        return fmt::format("constructor({})", cast<clang::ConstructorAttr>(attribute).getPriority());
    case clang::attr::Destructor:
        return fmt::format("destructor({})", cast<clang::DestructorAttr>(attribute).getPriority());
    case clang::attr::Section:
        return with_string("section", cast<clang::SectionAttr>(attribute).getName());
    case clang::attr::Alias:
        return with_string("alias", cast<clang::AliasAttr>(attribute).getAliasee());
    case clang::attr::IFunc:
        return with_string("ifunc", cast<clang::IFuncAttr>(attribute).getResolver());
    case clang::attr::Target:
        return with_string("target", cast<clang::TargetAttr>(attribute).getFeaturesStr());
    case clang::attr::Visibility:
        return with_string("visibility", clang::VisibilityAttr::ConvertVisibilityTypeToStr(
                                             cast<clang::VisibilityAttr>(attribute).getVisibility()));
    default:
        return "";
    }
}

} // namespace

std::string spell_attributes(const clang::Decl& declaration) {
    std::vector<std::string> kept;
    if (const unsigned bits = declaration.getMaxAlignment(); bits != 0)
        kept.push_back(fmt::format("aligned({})", bits / 8));
    for (const clang::Attr* attribute : declaration.attrs())
        if (std::string text = spell_attribute(*attribute); !text.empty())
            kept.push_back(std::move(text));
    const auto* label = declaration.getAttr<clang::AsmLabelAttr>();
    return (label != nullptr ? fmt::format(" __asm__({})", quote(label->getLabel())) : "") +
           (kept.empty() ? "" : fmt::format(" __attribute__(({}))", fmt::join(kept, ", ")));
}

std::string Spelling::declare(const std::string& name) const {
    return llvm::StringRef(prefix + name + suffix).rtrim().str();
}

Spelling TypeSpeller::spell(clang::QualType type, bool keeps_const) {
    const std::string qualifiers = std::string(keeps_const && type.isConstQualified() ? "const " : "") +
                                   (type.isVolatileQualified() ? "volatile " : "");
    if (const auto* alias = type->getAs<clang::TypedefType>()) {
        if (alias->getDecl()->getDeclContext()->isTranslationUnit())
            return {qualifiers + typedef_name(*alias->getDecl()) + " "};
        return spell(context_.getQualifiedType(alias->desugar(), type.getQualifiers()), keeps_const);
    }
    if (const auto* pointer = type->getAs<clang::PointerType>()) {
        const Spelling pointee = spell_qualified(pointer->getPointeeType());
        if (pointee.suffix.starts_with('[') || pointee.suffix.starts_with('('))
            return {pointee.prefix + "(*" + qualifiers, ")" + pointee.suffix};
        return {pointee.prefix + "*" + qualifiers, pointee.suffix};
    }
    if (const clang::ArrayType* array = context_.getAsArrayType(type)) {
        Spelling spelling = spell(array->getElementType(), keeps_const);
        complete(array->getElementType());
        if (const auto* sized = dyn_cast<clang::ConstantArrayType>(array))
            spelling.suffix.insert(0, fmt::format("[{}]", sized->getZExtSize()));
        else if (isa<clang::IncompleteArrayType>(array))
            spelling.suffix.insert(0, "[]");
        return spelling;
    }
    if (const auto* function = type->getAs<clang::FunctionType>())
        return spell_function(*function);
    return {qualifiers + spell_leaf(*type) + " "};
}

Spelling TypeSpeller::spell_function(const clang::FunctionType& function) {
    std::vector<std::string> parameters;
    if (const auto* prototype = dyn_cast<clang::FunctionProtoType>(&function)) {
        for (const clang::QualType parameter : prototype->getParamTypes())
            parameters.push_back(spell(parameter).declare());
        if (prototype->isVariadic())
            parameters.emplace_back("...");
        if (parameters.empty())
            parameters.emplace_back("void");
    }
    Spelling spelling = spell(function.getReturnType());
    spelling.suffix.insert(0, fmt::format("({})", fmt::join(parameters, ", ")));
    return spelling;
}

std::string TypeSpeller::spell_leaf(const clang::Type& type) {
    if (const clang::RecordDecl* record = type.getAsRecordDecl())
        return record_name(*record);
    if (const auto* enumeration = type.getAs<clang::EnumType>()) {
        const clang::QualType integer = enumeration->getDecl()->getIntegerType();
        return integer.isNull() ? "unsigned int" : spell(integer).declare();
    }
    if (const auto* atomic = type.getAs<clang::AtomicType>()) {
        complete(atomic->getValueType());
        return fmt::format("_Atomic({})", spell(atomic->getValueType()).declare());
    }
    if (const auto* vector = type.getAs<clang::VectorType>())
        return vector_name(*vector);
    if (type.isBooleanType())
        return "_Bool";
    if (type.isNullPtrType())
        return "void *";
    return type.getCanonicalTypeInternal().getUnqualifiedType().getAsString(context_.getPrintingPolicy());
}

std::string TypeSpeller::typedef_name(const clang::TypedefNameDecl& declaration) {
    std::string name = declaration.getNameAsString();
    if (!declaration.isImplicit() && defined_.insert(declaration.getCanonicalDecl()).second) {
        const std::string declarator = spell(declaration.getUnderlyingType()).declare(name);
        text_ += fmt::format("typedef {}{};\n", declarator, spell_attributes(declaration));
    }
    return name;
}

std::string TypeSpeller::vector_name(const clang::VectorType& vector) {
    std::string& name = vector_names_[vector.getCanonicalTypeInternal().getTypePtr()];
    if (name.empty()) {
        name = names_.invent("vector");
        const std::string attribute = vector.isExtVectorType()
                                          ? fmt::format("ext_vector_type({})", vector.getNumElements())
                                          : fmt::format("vector_size({})", context_.getTypeSize(&vector) / 8);
        const std::string declarator = spell(vector.getElementType()).declare(name);
        text_ += fmt::format("typedef {} __attribute__(({}));\n", declarator, attribute);
    }
    return name;
}

std::string TypeSpeller::record_name(const clang::RecordDecl& record) {
    if (record.getCanonicalDecl() == context_.getVaListTagDecl())
        return "__typeof__(**(__builtin_va_list *)0)";
    std::string& name = record_names_[record.getCanonicalDecl()];
    if (name.empty()) {
        std::string tag = record.getNameAsString();
        if (const clang::TypedefNameDecl* alias = record.getTypedefNameForAnonDecl())
            tag = alias->getNameAsString();
        if (tag.empty() || !tags_.insert(tag).second)
            tag = names_.invent(tag.empty() ? "unnamed" : tag);
        name = fmt::format("{} {}", record.getKindName().str(), tag);
        text_ += name + ";\n";
        named_records_.push_back(&record);
    }
    return name;
}

void TypeSpeller::complete(clang::QualType type) {
    if (const clang::RecordDecl* record = context_.getBaseElementType(type)->getAsRecordDecl())
        define(*record);
}

void TypeSpeller::define(const clang::RecordDecl& record) {
    const clang::RecordDecl* definition = record.getDefinition();
    if (definition == nullptr || definition == context_.getVaListTagDecl() ||
        !defined_.insert(definition).second)
        return;
    const std::string name = record_name(record);
    const std::string text = fmt::format("{} {};\n", name, members(*definition, ""));
    if (const auto* pack = definition->getAttr<clang::MaxFieldAlignmentAttr>())
        text_ += fmt::format("#pragma pack(push, {})\n{}#pragma pack(pop)\n", pack->getAlignment() / 8, text);
    else
        text_ += text;
}

std::string TypeSpeller::members(const clang::RecordDecl& record, const std::string& indent) {
    const std::string inner = indent + "    ";
    std::string text = "{\n";
    for (const clang::FieldDecl* field : record.fields()) {
        text += inner;
        if (field->isAnonymousStructOrUnion()) {
            const clang::RecordDecl& anonymous = *field->getType()->getAsRecordDecl();
            text += fmt::format("{} {}", anonymous.getKindName().str(), members(anonymous, inner));
        } else {
            text += spell(field->getType()).declare(field->getNameAsString());
            complete(field->getType());
        }
        if (field->isBitField())
            text += fmt::format(" : {}", field->getBitWidthValue(context_));
        text += spell_attributes(*field) + ";\n";
    }
    return text + indent + "}" + spell_attributes(record);
}

std::string TypeSpeller::definitions() {
    for (; !named_records_.empty(); named_records_.pop_front())
        define(*named_records_.front());
    return text_;
}

} // namespace gradus::frontend
