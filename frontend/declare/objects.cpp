#include "frontend/declare/attributes.h"
#include "frontend/declare/literals.h"
#include "frontend/declare/static_initializer.h"
#include "frontend/declare/symbols.h"
#include "frontend/one_line.h"
#include "frontend/parse/source_map.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <fmt/format.h>

namespace gradus::frontend {
namespace {

/// The declaration that says most about the object.
const clang::VarDecl& fullest(const clang::VarDecl& variable) {
    if (const clang::VarDecl* definition = variable.getDefinition())
        return *definition;
    for (const clang::VarDecl* each : variable.redecls())
        if (const clang::VarDecl* tentative = each->getActingDefinition())
            return *tentative;
    return *variable.getMostRecentDecl();
}

/// `register long sp asm("rsp");` at file scope.
bool is_machine_register(const clang::VarDecl& variable) {
    return variable.getStorageClass() == clang::SC_Register;
}

/// Room for one more element. A scalar can be overrun only through its address.
uint64_t gap_behind(const ir::Type& type, bool is_address_taken) {
    constexpr uint64_t least = 32;
    constexpr uint64_t largest_element = 512;
    if (type.kind == ir::Type::Kind::Array)
        return least + std::min(type.element->size, largest_element);
    // Nothing can follow a flexible array member.
    return (type.fields.empty() ? is_address_taken : type.fields.back().size != 0) ? least : 0;
}

} // namespace

const ir::Type* Symbols::object_type(const clang::VarDecl& declaration) {
    if (is_machine_register(declaration))
        return types.of(declaration.getType().withVolatile());
    const ir::Type* type = types.of(declaration.getType());
    if (!declaration.hasInit() || !declaration.hasFlexibleArrayInit(context))
        return type;
    ir::Type longer = *type;
    const ir::Field& flexible = longer.fields.back();
    longer.size =
        std::max(type->size, flexible.offset + declaration.getFlexibleArrayInitChars(context).getQuantity());
    return module_.types.add(std::move(longer));
}

ir::Storage Symbols::storage_of(const clang::VarDecl& declaration) const {
    if (is_machine_register(declaration))
        return ir::Storage::PrivateStatic;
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
        .type = object_type(chosen),
        .storage = storage_of(chosen),
        .location = sources_.locate(chosen.getLocation()),
        .last_line = last_line(chosen),
        .alignment = chosen.getMaxAlignment() / 8,
        .is_defined_here = chosen.isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly &&
                           !chosen.hasDefiningAttr(),
        .is_thread_local = chosen.getTLSKind() != clang::VarDecl::TLS_None,
        .is_internal = !chosen.isExternallyVisible()});
    known = &variable;
    if (variable.is_thread_local && variable.is_defined_here && variable.is_memory())
        variable.thread_gap = gap_behind(*variable.type, is_address_taken(chosen));
    if (variable.storage == ir::Storage::Ambient && !is_address_taken(chosen))
        always_readable_.insert(&variable);
    define(chosen, variable);
    name_target(chosen);
    return variable;
}

std::string Symbols::declarator(const clang::VarDecl& declaration, const ir::Variable& variable) {
    Spelling type = speller.spell_qualified(declaration.getType());
    if (variable.thread_gap != 0)
        type = {fmt::format("struct {{ {}; char gap[{}]; }} ", type.declare("object"), variable.thread_gap)};
    const char* storage = is_machine_register(declaration)    ? "register "
                          : declaration.isExternallyVisible() ? ""
                                                              : "static ";
    return fmt::format("{}{}{}{}", storage, variable.is_thread_local ? "__thread " : "",
                       type.declare(variable.name), spell_attributes(*declaration.getMostRecentDecl()));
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
    if (variable.thread_gap != 0) {
        spelled.text = "{" + spelled.text + "}";
        variable.name += ".object";
    }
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
    return unnamed_object("compound_literal", literal, *literal.getInitializer(), literal.getType());
}

const ir::Variable& Symbols::table(const clang::InitListExpr& list) {
    return unnamed_object("table", list, list, list.getType().withConst());
}

const ir::Variable& Symbols::unnamed_object(const std::string& stem, const clang::Expr& written,
                                            const clang::Expr& initializer, clang::QualType type) {
    const ir::Variable*& known = unnamed_objects_[&written];
    if (known != nullptr)
        return *known;
    const Site site = sources_.site(written.getSourceRange());
    ir::Variable& variable = module_.variables.emplace_back(
        ir::Variable{.name = names.invent(stem),
                     .source_name = site.text,
                     .type = types.of(type),
                     .storage = type.isConstant(context) ? ir::Storage::Constant : ir::Storage::Global,
                     .location = site.location,
                     .is_defined_here = true});
    known = &variable;
    Initializer spelled = spell_initializer(*this, initializer);
    variable.initial_value = std::move(spelled.value);
    objects_ +=
        fmt::format("static {} = {};\n", speller.spell_qualified(type).declare(variable.name), spelled.text);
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

} // namespace gradus::frontend
