#include "frontend/declare/symbols.h"

#include "frontend/c0/dialect.h"
#include "frontend/c0/library.h"
#include "frontend/c_text.h"
#include "frontend/declare/constants.h"
#include "frontend/parse/source_map.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/Builtins.h>
#include <fmt/format.h>

namespace gradus::frontend {
namespace {

ir::Function::Linkage linkage_of(const clang::FunctionDecl& function) {
    if (!function.isExternallyVisible())
        return ir::Function::Linkage::Internal;
    const bool is_inline_only = function.doesThisDeclarationHaveABody() && function.isInlined() &&
                                !function.isInlineDefinitionExternallyVisible();
    return is_inline_only ? ir::Function::Linkage::InlineOnly : ir::Function::Linkage::External;
}

/// The declaration that says most about the object.
const clang::VarDecl& fullest(const clang::VarDecl& variable) {
    if (const clang::VarDecl* definition = variable.getDefinition())
        return *definition;
    for (const clang::VarDecl* each : variable.redecls())
        if (const clang::VarDecl* tentative = each->getActingDefinition())
            return *tentative;
    return *variable.getMostRecentDecl();
}

bool is_called_unseen(const clang::Decl& function) {
    return function.hasAttr<clang::ConstructorAttr>() || function.hasAttr<clang::DestructorAttr>() ||
           function.hasAttr<clang::UsedAttr>();
}

} // namespace

std::string label_name(const clang::LabelDecl& label) {
    return label.isGnuLocal()
               ? fmt::format("{}_at_{}", label.getNameAsString(), label.getLocation().getRawEncoding())
               : label.getNameAsString();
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

ir::Function& Symbols::function(const clang::FunctionDecl& declaration) {
    ir::Function*& known = functions_[declaration.getCanonicalDecl()];
    if (known != nullptr)
        return *known;
    ir::Function& function = *(known = &module_.functions.emplace_back());

    const clang::FunctionDecl* definition = declaration.getDefinition();
    if (definition != nullptr && !definition->doesThisDeclarationHaveABody())
        definition = nullptr;
    // The C library's `extern inline` bodies only repeat what it exports.
    if (definition != nullptr && linkage_of(*definition) == ir::Function::Linkage::InlineOnly &&
        definition->hasAttr<clang::GNUInlineAttr>() &&
        sources_.is_in_system_header(definition->getLocation()))
        definition = nullptr;
    const clang::FunctionDecl& latest = *declaration.getMostRecentDecl();
    const clang::FunctionDecl& chosen = definition != nullptr ? *definition : latest;

    const bool is_c0 = module_.dialect == ir::Dialect::C0;
    function.source_name = source_name(chosen);
    function.name = std::string(is_c0 ? c0::name_prefix : "") + function.source_name;
    function.location = sources_.locate(chosen.getLocation());
    function.is_in_system_header = sources_.is_in_system_header(chosen.getLocation());
    function.escapes = is_called_unseen(latest);
    if (chosen.getType()->castAs<clang::FunctionType>()->getCallConv() != clang::CC_C)
        report_unsupported(chosen.getLocation(), "a calling convention other than the platform's own");
    describe_signature(chosen, function);
    if (definition != nullptr) {
        function.linkage = linkage_of(*definition);
        function.body.emplace();
        bodies_.push_back(definition);
    } else if (!latest.isExternallyVisible()) {
        function.linkage = ir::Function::Linkage::Internal;
    }
    if (is_c0 && definition != nullptr && function.source_name == "main") {
        function.escapes = true;
        epilogue_ += c0::entry_point;
    }
    declare(latest, function);
    name_target(latest);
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
    std::vector<std::string> parameters;
    parameters.reserve(function.contract.parameters.size() + 1);
    for (const ir::Variable* parameter : function.contract.parameters)
        parameters.push_back(parameter->type->declare());
    if (function.is_variadic != parameters.empty())
        parameters.emplace_back(function.is_variadic ? "..." : "void");
    prototypes_ += fmt::format(
        "{}{}{}{};\n", function.linkage == ir::Function::Linkage::Internal ? "static " : "",
        !function.body && declaration.isNoReturn() ? "__attribute__((noreturn)) " : "",
        function.result->declare(fmt::format("{}({})", function.name, fmt::join(parameters, ", "))),
        spell_attributes(declaration));
}

/// An `alias` or an `ifunc` names its target in a string.
void Symbols::name_target(const clang::Decl& alias) {
    llvm::StringRef target;
    if (const auto* attribute = alias.getAttr<clang::AliasAttr>())
        target = attribute->getAliasee();
    else if (const auto* resolved = alias.getAttr<clang::IFuncAttr>())
        target = resolved->getResolver();
    else
        return;
    for (const clang::NamedDecl* found :
         context.getTranslationUnitDecl()->lookup(&context.Idents.get(target))) {
        if (const auto* callee = dyn_cast<clang::FunctionDecl>(found))
            escaping_function(*callee);
        else if (const auto* object = dyn_cast<clang::VarDecl>(found))
            variable(*object);
    }
}

ir::Storage Symbols::storage_of(const clang::VarDecl& declaration) const {
    if (declaration.getType().isConstant(context))
        return ir::Storage::Constant;
    if (declaration.isStaticLocal())
        return is_address_taken(declaration) || declaration.getType()->isArrayType()
                   ? ir::Storage::Ambient
                   : ir::Storage::PrivateStatic;
    return sources_.is_in_system_header(declaration.getCanonicalDecl()->getLocation()) ? ir::Storage::Ambient
                                                                                       : ir::Storage::Global;
}

const ir::Variable& Symbols::variable(const clang::VarDecl& declaration) {
    ir::Variable*& known = variables_[declaration.getCanonicalDecl()];
    if (known != nullptr)
        return *known;
    const clang::VarDecl& chosen = fullest(declaration);
    std::string name = chosen.getNameAsString();
    if (chosen.isStaticLocal())
        name =
            names.invent(cast<clang::FunctionDecl>(chosen.getDeclContext())->getNameAsString() + "_" + name);
    names.reserve(name);
    ir::Variable& variable = module_.variables.emplace_back(ir::Variable{
        .name = name,
        .source_name = source_name(chosen),
        .type = types.of(chosen.getType()),
        .storage = storage_of(chosen),
        .location = sources_.locate(chosen.getLocation()),
        .alignment = chosen.getMaxAlignment() / 8,
        .is_defined_here = chosen.isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly &&
                           !chosen.hasDefiningAttr(),
        .is_thread_local = chosen.getTLSKind() != clang::VarDecl::TLS_None});
    known = &variable;
    if (variable.storage == ir::Storage::Ambient && !is_address_taken(chosen))
        always_readable_.insert(&variable);
    define(chosen, variable);
    name_target(chosen);
    return variable;
}

std::string Symbols::declarator(const clang::VarDecl& declaration, const ir::Variable& variable) {
    return fmt::format("{}{}{}{}", declaration.isExternallyVisible() ? "" : "static ",
                       variable.is_thread_local ? "__thread " : "",
                       speller.spell_qualified(declaration.getType()).declare(variable.name),
                       spell_attributes(*declaration.getMostRecentDecl()));
}

void Symbols::define(const clang::VarDecl& declaration, ir::Variable& variable) {
    const clang::Expr* initializer = declaration.getInit();
    std::string text = declarator(declaration, variable);
    if (!variable.is_defined_here && declaration.isExternallyVisible())
        text.insert(0, "extern ");

    Initializer spelled = initializer != nullptr ? spell_initializer(*this, *initializer)
                                                 : Initializer{.value = ir::InitialValue()};
    if (variable.is_defined_here && !declaration.isWeak())
        variable.initial_value = std::move(spelled.value);
    text += (initializer != nullptr ? " = " + spelled.text : "") + ";\n";
    if (spelled.names_label)
        function(*cast<clang::FunctionDecl>(declaration.getDeclContext())).body->prologue += text;
    else
        objects_ += text;
    declared_early_.insert(&variable);
}

void Symbols::declare_early(const clang::VarDecl& declaration) {
    const ir::Variable& object = variable(declaration);
    if (declared_early_.insert(&object).second)
        early_declarations_ += fmt::format("{}{};\n", declaration.isExternallyVisible() ? "extern " : "",
                                           declarator(fullest(declaration), object));
}

const ir::Variable& Symbols::literal(const clang::StringLiteral& literal) {
    const std::string name = spell_literal(literal);
    const ir::Variable*& known = literals_[name];
    if (known == nullptr) {
        const ir::Type* element = types.of(context.getAsArrayType(literal.getType())->getElementType());
        const ir::Type* type = module_.types.array_of(element, literal.getLength() + 1);
        known = &module_.variables.emplace_back(
            ir::Variable{.name = name,
                         .source_name = one_line(name),
                         .type = type,
                         .storage = ir::Storage::Constant,
                         .location = sources_.locate(literal.getSourceRange()),
                         .is_literal = true,
                         .initial_value = spell_initializer(*this, literal).value});
    }
    return *known;
}

const ir::Variable& Symbols::file_scope_literal(const clang::CompoundLiteralExpr& literal) {
    const Site site = sources_.site(literal.getSourceRange());
    ir::Variable& variable = module_.variables.emplace_back(ir::Variable{
        .name = names.invent("compound_literal"),
        .source_name = site.text,
        .type = types.of(literal.getType()),
        .storage = literal.getType().isConstant(context) ? ir::Storage::Constant : ir::Storage::Global,
        .location = site.location,
        .is_defined_here = true});
    Initializer initializer = spell_initializer(*this, *literal.getInitializer());
    variable.initial_value = std::move(initializer.value);
    objects_ += fmt::format("static {} = {};\n", variable.type->declare(variable.name), initializer.text);
    return variable;
}

const ir::Variable& Symbols::error_number(const clang::FunctionDecl& locator) {
    if (error_number_ == nullptr) {
        error_number_ =
            &module_.variables.emplace_back(ir::Variable{.name = "(*" + function(locator).name + "())",
                                                         .source_name = "errno",
                                                         .type = types.of(context.IntTy),
                                                         .storage = ir::Storage::Ambient,
                                                         .is_thread_local = true});
        always_readable_.insert(error_number_);
    }
    return *error_number_;
}

void Symbols::add_definitions() {
    for (const clang::Decl* declaration : context.getTranslationUnitDecl()->decls()) {
        if (const auto* assembly = dyn_cast<clang::FileScopeAsmDecl>(declaration))
            epilogue_ += fmt::format("__asm__({});\n", quote(assembly->getAsmString()->getString()));
        const auto is_needed = [&](bool is_exported) {
            return is_exported || is_called_unseen(*declaration) ||
                   !sources_.is_in_system_header(declaration->getLocation());
        };
        if (const auto* code = dyn_cast<clang::FunctionDecl>(declaration)) {
            if (code->isThisDeclarationADefinition() &&
                is_needed(linkage_of(*code) == ir::Function::Linkage::External))
                function(*code);
        } else if (const auto* data = dyn_cast<clang::VarDecl>(declaration)) {
            if (data->isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly &&
                is_needed(data->isExternallyVisible()))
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

bool Symbols::is_address_taken(const clang::VarDecl& declaration) const {
    return survey_.address_taken.contains(declaration.getCanonicalDecl());
}

bool Symbols::is_always_readable(const ir::Variable& variable) const {
    return always_readable_.contains(&variable);
}

} // namespace gradus::frontend
