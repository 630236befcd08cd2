#include "frontend/declare/attributes.h"

#include "ir/c_syntax.h"

#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>
#include <fmt/format.h>

namespace gradus::frontend {
namespace {

std::string with_string(const char* name, llvm::StringRef text) {
    return fmt::format("{}({})", name, ir::quote(text));
}

std::string spell_attribute(const clang::Attr& attribute) {
    switch (attribute.getKind()) {
    case clang::attr::Packed:
        return "packed";
    case clang::attr::MSStruct:
        return "ms_struct";
    case clang::attr::TransparentUnion:
        return "transparent_union";
    case clang::attr::Weak:
        return "weak";
    case clang::attr::WeakRef:
        return "weakref";
    case clang::attr::Common:
        return "common";
    case clang::attr::NoCommon:
        return "nocommon";
    case clang::attr::Used:
        return "used";
    case clang::attr::Retain:
        return "retain";
    case clang::attr::NoInline:
        return "noinline";
    case clang::attr::ReturnsTwice:
        return "returns_twice";
    case clang::attr::NoInstrumentFunction:
        return "no_instrument_function";
    case clang::attr::NoStackProtector:
        return "no_stack_protector";
    case clang::attr::X86ForceAlignArgPointer:
        return "force_align_arg_pointer";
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
    case clang::attr::TLSModel:
        return with_string("tls_model", cast<clang::TLSModelAttr>(attribute).getModel());
    case clang::attr::Visibility:
        return with_string("visibility", clang::VisibilityAttr::ConvertVisibilityTypeToStr(
                                             cast<clang::VisibilityAttr>(attribute).getVisibility()));
    default:
        return "";
    }
}

std::string leading(const std::string& attribute) {
    return "__attribute__((" + attribute + ")) ";
}

template <class Pragma>
std::optional<llvm::StringRef> name_in(const clang::Decl& declaration) {
    const auto* pragma = declaration.getAttr<Pragma>();
    return pragma != nullptr ? std::optional(pragma->getName()) : std::nullopt;
}

bool is_zero(const clang::VarDecl& object) {
    const clang::Expr* initializer = object.getAnyInitializer();
    const std::function<bool(const clang::Expr*)> is_all_zero = [&](const clang::Expr* each) {
        if (const auto* list = dyn_cast<clang::InitListExpr>(each->IgnoreParens()))
            return llvm::all_of(list->inits(), is_all_zero);
        bool is_true = true;
        return isa<clang::ImplicitValueInitExpr>(each) ||
               (each->EvaluateAsBooleanCondition(is_true, object.getASTContext()) && !is_true);
    };
    return initializer == nullptr || is_all_zero(initializer);
}

/// `#pragma clang section` names one for each sort of thing.
std::optional<llvm::StringRef> section_by_pragma(const clang::Decl& declaration) {
    const auto* object = dyn_cast<clang::VarDecl>(&declaration);
    if (!declaration.hasAttrs() || declaration.hasAttr<clang::SectionAttr>())
        return std::nullopt;
    if (object == nullptr)
        return name_in<clang::PragmaClangTextSectionAttr>(declaration);
    if (object->getType().isConstant(object->getASTContext()))
        return name_in<clang::PragmaClangRodataSectionAttr>(declaration);
    return is_zero(*object) ? name_in<clang::PragmaClangBSSSectionAttr>(declaration)
                            : name_in<clang::PragmaClangDataSectionAttr>(declaration);
}

} // namespace

const clang::Decl* aliasing(const clang::Decl& declaration) {
    for (const clang::Decl* each : declaration.redecls())
        if (each->hasAttr<clang::AliasAttr>() || each->hasAttr<clang::IFuncAttr>())
            return each;
    return &declaration;
}

std::string spell_attributes(const clang::Decl& declaration) {
    std::vector<std::string> kept;
    if (const unsigned bits = declaration.getMaxAlignment(); bits != 0)
        kept.push_back(fmt::format("aligned({})", bits / 8));
    for (const clang::Attr* attribute : declaration.attrs())
        if (std::string text = spell_attribute(*attribute); !text.empty())
            kept.push_back(std::move(text));
    if (const clang::Decl* alias = aliasing(declaration); alias != &declaration)
        kept.push_back(spell_attribute(*alias->getDefiningAttr()));
    if (const std::optional<llvm::StringRef> section = section_by_pragma(declaration))
        kept.push_back(with_string("section", *section));
    const auto* label = declaration.getAttr<clang::AsmLabelAttr>();
    return (label != nullptr ? fmt::format(" __asm__({})", ir::quote(label->getLabel())) : "") +
           (kept.empty() ? "" : fmt::format(" __attribute__(({}))", fmt::join(kept, ", ")));
}

std::string spell_entry_attributes(const clang::FunctionDecl& declaration, bool has_body) {
    std::string text = spell_calling_convention(*declaration.getType()->castAs<clang::FunctionType>());
    if (const auto* target = declaration.getAttr<clang::TargetAttr>();
        target != nullptr && !target->isDefaultVersion())
        text += leading(with_string("target", target->getFeaturesStr()));
    // Assembly may need an argument to become a constant.
    if (has_body && declaration.hasAttr<clang::AlwaysInlineAttr>())
        text += leading("always_inline");
    return text;
}

std::string spell_body_attributes(const clang::FunctionDecl& definition) {
    // A loop in the program's own `memcpy` must not become a call of it.
    return definition.hasAttr<clang::NoBuiltinAttr>() ? leading("no_builtin") : "";
}

std::string spell_calling_convention(const clang::FunctionType& type) {
    return type.getCallConv() == clang::CC_C
               ? ""
               : leading(clang::FunctionType::getNameForCallConv(type.getCallConv()).str());
}

} // namespace gradus::frontend
