#include "frontend/declare/symbols.h"

#include "frontend/c0/dialect.h"
#include "frontend/declare/attributes.h"
#include "frontend/parse/source_map.h"
#include "ir/c_syntax.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/CharInfo.h>
#include <fmt/format.h>

namespace gradus::frontend {
namespace {

/// Of a function with several definitions, only the one marked `target("default")` is built.
bool is_version_for_other_processors(const clang::FunctionDecl& function) {
    return function.isTargetMultiVersion() && !function.isTargetMultiVersionDefault();
}

} // namespace

std::string label_name(const clang::LabelDecl& label) {
    return label.isGnuLocal()
               ? fmt::format("{}_at_{}", label.getNameAsString(), label.getLocation().getRawEncoding())
               : label.getNameAsString();
}

bool is_kept_unnamed(const clang::Decl& declaration) {
    return declaration.hasAttr<clang::ConstructorAttr>() || declaration.hasAttr<clang::DestructorAttr>() ||
           declaration.hasAttr<clang::UsedAttr>();
}

Symbols::Symbols(clang::ASTContext& context, SourceMap& sources, Survey survey, ir::Module& module,
                 ir::Diagnostics& diagnostics)
    : context(context), names([&context](const std::string& name) {
          return context.Idents.find(name) != context.Idents.end();
      }),
      speller(context, names), types(context, speller, module.types), sources_(sources),
      survey_(std::move(survey)), module_(module), diagnostics_(diagnostics) {
    for (const clang::Decl* declaration : context.getTranslationUnitDecl()->decls()) {
        if (!isa<clang::DeclaratorDecl, clang::TypedefNameDecl>(declaration) ||
            (!declaration->isReferenced() && sources.is_in_system_header(declaration->getLocation())))
            continue;
        const auto& named = cast<clang::NamedDecl>(*declaration);
        names.reserve(named.getNameAsString());
        if (module.dialect == ir::Dialect::C0 && isa<clang::FunctionDecl>(named))
            names.reserve(std::string(c0::name_prefix) + source_name(named));
    }
}

std::string Symbols::source_name(const clang::NamedDecl& declaration) const {
    const std::string name = declaration.getNameAsString();
    return module_.dialect == ir::Dialect::C0 ? c0::source_name(name) : name;
}

void Symbols::report_unsupported(clang::SourceRange where, const std::string& what) {
    diagnostics_.push_back(
        {.id = "unsupported", .location = sources_.locate(where), .message = what + " is not supported"});
}

/// An `alias`, an `ifunc` or an `asm` label names its target in a string.
void Symbols::name_target(const clang::Decl& declaration) {
    const clang::Decl& alias = *aliasing(declaration);
    if (const auto* attribute = alias.getAttr<clang::AliasAttr>())
        name_all_in(attribute->getAliasee());
    else if (const auto* resolved = alias.getAttr<clang::IFuncAttr>())
        name_all_in(resolved->getResolver());
    else if (const auto* label = alias.getAttr<clang::AsmLabelAttr>())
        name_all_in(label->getLabel());
}

void Symbols::name_all_in(llvm::StringRef text) {
    const auto is_in_name = [](char each) { return clang::isAsciiIdentifierContinue(each); };
    for (; !text.empty(); text = text.drop_while(is_in_name)) {
        text = text.drop_until(is_in_name);
        const auto name = context.Idents.find(text.take_while(is_in_name));
        if (name == context.Idents.end())
            continue;
        for (const clang::NamedDecl* found : context.getTranslationUnitDecl()->lookup(name->second)) {
            if (const auto* callee = dyn_cast<clang::FunctionDecl>(found);
                callee != nullptr && callee->isDefined())
                escaping_function(*callee);
            else if (const auto* object = dyn_cast<clang::VarDecl>(found))
                variable(*object);
        }
    }
}

void Symbols::add_definitions() {
    for (const clang::Decl* declaration : context.getTranslationUnitDecl()->decls()) {
        if (const auto* assembly = dyn_cast<clang::FileScopeAsmDecl>(declaration)) {
            name_all_in(assembly->getAsmString()->getString());
            module_.assembly.push_back(sources_.locate(assembly->getAsmLoc()));
            epilogue_ += fmt::format("__asm__({});\n", ir::quote(assembly->getAsmString()->getString()));
        } else if (const auto* code = dyn_cast<clang::FunctionDecl>(declaration)) {
            if (code->isThisDeclarationADefinition() && !is_version_for_other_processors(*code) &&
                (linkage_of(*code) == ir::Function::Linkage::External || is_kept_unnamed(*code) ||
                 !sources_.is_in_system_header(code->getLocation())))
                function(*code);
        } else if (const auto* data = dyn_cast<clang::VarDecl>(declaration)) {
            if (data->isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly &&
                (data->isExternallyVisible() || is_kept_unnamed(*data)))
                variable(*data);
        }
    }
}

const clang::FunctionDecl* Symbols::next_body() {
    if (bodies_.empty())
        return nullptr;
    const clang::FunctionDecl* definition = bodies_.front();
    bodies_.pop_front();
    return definition;
}

std::string Symbols::declarations() {
    std::string text;
    for (const std::string& section :
         {speller.definitions(), prototypes_, early_declarations_, objects_, epilogue_})
        if (!section.empty())
            text += (text.empty() ? "" : "\n") + section;
    return text;
}

void Symbols::take_address(const clang::VarDecl& declaration) {
    survey_.address_taken.insert(declaration.getCanonicalDecl());
}

unsigned Symbols::last_line(const clang::VarDecl& declaration) const {
    const auto found = survey_.scope_ends.find(&declaration);
    return found != survey_.scope_ends.end() ? sources_.locate(found->second).line : 0;
}

bool Symbols::is_address_taken(const clang::VarDecl& declaration) const {
    return survey_.address_taken.contains(declaration.getCanonicalDecl());
}

bool Symbols::is_always_readable(const ir::Variable& variable) const {
    return always_readable_.contains(&variable);
}

} // namespace gradus::frontend
