#include "frontend/c0/dialect.h"
#include "frontend/c0/library.h"
#include "frontend/declare/assembly.h"
#include "frontend/declare/attributes.h"
#include "frontend/declare/static_initializer.h"
#include "frontend/declare/symbols.h"
#include "frontend/parse/source_map.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/Builtins.h>
#include <fmt/format.h>

namespace gradus::frontend {
namespace {

/// The C library's `extern inline` bodies only repeat what it exports. One that must be inlined may be all
/// that there is, unless a prototype comes first.
bool repeats_library(const clang::FunctionDecl& definition, const SourceMap& sources) {
    return linkage_of(definition) == ir::Function::Linkage::InlineOnly &&
           definition.hasAttr<clang::GNUInlineAttr>() &&
           sources.is_in_system_header(definition.getLocation()) &&
           !(definition.hasAttr<clang::AlwaysInlineAttr>() && definition.isFirstDecl());
}

/// Whether code that does not call it by this declaration may yet reach it.
bool has_other_callers(const clang::FunctionDecl& function) {
    return is_kept_unnamed(function) || (function.isDefined() && function.hasAttr<clang::AsmLabelAttr>());
}

bool is_marked_as_source(const clang::FunctionDecl& function) {
    return llvm::any_of(function.specific_attrs<clang::AnnotateAttr>(),
                        [](const auto* attribute) { return attribute->getAnnotation() == "gradus_source"; });
}

std::string header(const clang::FunctionDecl& declaration, const ir::Function& function,
                   bool names_parameters) {
    std::vector<std::string> parameters;
    parameters.reserve(function.contract.parameters.size() + 1);
    for (const ir::Variable* parameter : function.contract.parameters)
        parameters.push_back(parameter->type->declare(names_parameters ? parameter->name : ""));
    if (function.is_variadic ? declaration.isVariadic() : parameters.empty())
        parameters.emplace_back(function.is_variadic ? "..." : "void");
    return function.attributes + (function.linkage == ir::Function::Linkage::Internal ? "static " : "") +
           function.result->declare(fmt::format("{}({})", function.name, fmt::join(parameters, ", ")));
}

} // namespace

ir::Function::Linkage linkage_of(const clang::FunctionDecl& function) {
    if (!function.isExternallyVisible())
        return ir::Function::Linkage::Internal;
    const bool is_inline_only = function.doesThisDeclarationHaveABody() && function.isInlined() &&
                                !function.isInlineDefinitionExternallyVisible();
    return is_inline_only ? ir::Function::Linkage::InlineOnly : ir::Function::Linkage::External;
}

bool is_left_unchecked(const clang::FunctionDecl& definition) {
    return definition.hasAttr<clang::NakedAttr>() ||
           definition.hasAttr<clang::DisableSanitizerInstrumentationAttr>() ||
           llvm::any_of(definition.specific_attrs<clang::NoSanitizeAttr>(), [](const auto* attribute) {
               return bool(attribute->getMask() & clang::SanitizerKind::Address);
           });
}

ir::Function& Symbols::function(const clang::FunctionDecl& declaration) {
    ir::Function*& known = functions_[declaration.getCanonicalDecl()];
    if (known != nullptr)
        return *known;
    ir::Function& function = *(known = &module_.functions.emplace_back());

    const clang::FunctionDecl* definition = declaration.getDefinition();
    if (definition != nullptr &&
        (!definition->doesThisDeclarationHaveABody() || repeats_library(*definition, sources_)))
        definition = nullptr;
    const clang::FunctionDecl& latest = *declaration.getMostRecentDecl();
    const clang::FunctionDecl& chosen = definition != nullptr ? *definition : latest;

    const bool is_c0 = module_.dialect == ir::Dialect::C0;
    function.source_name = source_name(chosen);
    function.name = chosen.hasAttr<clang::OverloadableAttr>()
                        ? clang::ASTNameGenerator(context).getName(&chosen)
                        : std::string(is_c0 ? c0::name_prefix : "") + function.source_name;
    function.location = sources_.locate(chosen.getLocation());
    function.is_weak = chosen.getMostRecentDecl()->isWeak();
    function.is_in_system_header = sources_.is_in_system_header(chosen.getLocation());
    function.escapes = has_other_callers(latest);
    function.is_source = is_marked_as_source(latest);
    function.attributes = spell_entry_attributes(chosen, definition != nullptr);
    describe_signature(chosen, function);
    const bool is_naked = definition != nullptr && definition->hasAttr<clang::NakedAttr>();
    if (definition != nullptr) {
        function.linkage = linkage_of(*definition);
        function.is_trusted = is_left_unchecked(*definition);
        if (!is_naked) {
            function.body.emplace().attributes = spell_body_attributes(*definition);
            bodies_.push_back(definition);
        }
    } else if (!latest.isExternallyVisible()) {
        function.linkage = ir::Function::Linkage::Internal;
    }
    if (is_c0 && definition != nullptr && function.source_name == "main") {
        function.escapes = true;
        epilogue_ += c0::entry_point;
    }
    declare(latest, function);
    name_target(latest);
    if (is_naked)
        define_naked(*definition, function);
    return function;
}

ir::Function& Symbols::escaping_function(const clang::FunctionDecl& declaration) {
    ir::Function& escaping = function(declaration);
    escaping.escapes = true;
    return escaping;
}

void Symbols::describe_signature(const clang::FunctionDecl& declaration, ir::Function& function) {
    LocalNames local_names(names);
    const auto add = [&](const std::string& name, std::string shown, clang::QualType type) {
        return &module_.variables.emplace_back(ir::Variable{.name = name,
                                                            .source_name = std::move(shown),
                                                            .type = types.of_value(type),
                                                            .location = function.location});
    };
    // The type of an old-style definition has its parameters as callers pass them: promoted.
    const auto* prototype = declaration.getType()->getAs<clang::FunctionProtoType>();
    for (unsigned i = 0; prototype != nullptr && i < prototype->getNumParams(); ++i) {
        const std::string written =
            i < declaration.getNumParams() ? source_name(*declaration.getParamDecl(i)) : "";
        const std::string name = written.empty()
                                     ? local_names.invent("argument")
                                     : local_names.claim(declaration.getParamDecl(i)->getName().str());
        function.contract.parameters.push_back(
            add(name, written.empty() ? name : written, prototype->getParamType(i)));
    }
    function.is_variadic = prototype != nullptr ? prototype->isVariadic() : !declaration.isDefined();
    function.result = types.of_value(declaration.getReturnType());
    if (function.result->kind != ir::Type::Kind::Void)
        function.contract.result = add(local_names.invent("result"), "\\result", declaration.getReturnType());
}

void Symbols::declare(const clang::FunctionDecl& declaration, const ir::Function& function) {
    if (const unsigned id = declaration.getBuiltinID();
        id != 0 && !context.BuiltinInfo.isPredefinedLibFunction(id))
        return;
    if (module_.dialect == ir::Dialect::C0 && !function.body &&
        sources_.is_in_system_header(declaration.getCanonicalDecl()->getLocation())) {
        for (const c0::LibraryFunction& provided : c0::library_functions())
            if (provided.name == function.source_name)
                prototypes_ += provided.definition();
        return;
    }
    prototypes_ += fmt::format("{}{}{};\n",
                               !function.body && declaration.isNoReturn() ? "__attribute__((noreturn)) " : "",
                               header(declaration, function, false), spell_attributes(declaration));
}

/// Its body is only assembly, with constants for operands, and nothing may be added to that.
void Symbols::define_naked(const clang::FunctionDecl& definition, const ir::Function& function) {
    std::string body;
    for (const clang::Stmt* statement : definition.getBody()->children()) {
        const auto* assembly = dyn_cast<clang::GCCAsmStmt>(statement);
        if (assembly == nullptr)
            continue;
        name_all_in(assembly->getAsmString()->getString());
        std::vector<std::string> operands;
        for (const clang::Stmt* child : assembly->children()) {
            const auto& operand = cast<clang::Expr>(*child);
            const auto* name = dyn_cast<clang::DeclRefExpr>(operand.IgnoreParenLValueCasts());
            const auto* object = name != nullptr ? dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
            operands.push_back(object != nullptr ? variable(*object).name
                                                 : spell_initializer(*this, operand).text);
        }
        body += "    " + spell_assembly(*assembly, operands, std::identity()) + ";\n";
    }
    epilogue_ +=
        fmt::format("__attribute__((naked)) {} {{\n{}}}\n", header(definition, function, true), body);
}

} // namespace gradus::frontend
