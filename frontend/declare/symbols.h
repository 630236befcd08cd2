// Functions and objects of static duration. Each enters the module, and its declarations, when first named.
#pragma once

#include "frontend/declare/names.h"
#include "frontend/declare/survey.h"
#include "frontend/declare/type_table.h"
#include "ir/diagnostic.h"
#include "ir/program.h"

namespace clang {
class CompoundLiteralExpr;
class InitListExpr;
class LabelDecl;
class StringLiteral;
} // namespace clang

namespace gradus::frontend {

class SourceMap;

class Symbols {
public:
    Symbols(clang::ASTContext& context, SourceMap& sources, Survey survey, ir::Module& module,
            ir::Diagnostics& diagnostics);

    ir::Function& function(const clang::FunctionDecl& declaration);
    /// The function, noting that it may be called unseen.
    ir::Function& escaping_function(const clang::FunctionDecl& declaration);
    const ir::Variable& variable(const clang::VarDecl& declaration);
    const ir::Variable& literal(const clang::StringLiteral& literal);
    const ir::Variable& file_scope_literal(const clang::CompoundLiteralExpr& literal);
    /// A Constant that holds the values of a local's initialiser.
    const ir::Variable& table(const clang::InitListExpr& list);
    /// `errno`, which is what `locator` returns the address of.
    const ir::Variable& error_number(const clang::FunctionDecl& locator);

    /// Names all that the file exports or must keep, and the other functions that are not a system header's.
    void add_definitions();
    /// Names each function and object of this file that assembly text may refer to.
    void name_all_in(llvm::StringRef text);
    /// The definition of a function that has been named and not yet handed out; null if there is none.
    const clang::FunctionDecl* next_body();
    /// Makes sure that an initialiser can name the object before its definition.
    void declare_early(const clang::VarDecl& declaration);
    /// The text of Module::declarations.
    std::string declarations();

    void take_address(const clang::VarDecl& declaration);
    [[nodiscard]] bool is_address_taken(const clang::VarDecl& declaration) const;
    /// As ir::Variable::last_line.
    [[nodiscard]] unsigned last_line(const clang::VarDecl& declaration) const;
    /// Whether a read of it needs no ownership, since nothing in this file can give it away.
    [[nodiscard]] bool is_always_readable(const ir::Variable& variable) const;
    [[nodiscard]] bool is_error_number(const ir::Variable* variable) const {
        return variable != nullptr && variable == error_number_;
    }

    /// What the user calls it.
    [[nodiscard]] std::string source_name(const clang::NamedDecl& declaration) const;
    void report_unsupported(clang::SourceRange where, const std::string& what);

    clang::ASTContext& context;
    FileNames names;
    TypeSpeller speller;
    TypeTable types;

private:
    void describe_signature(const clang::FunctionDecl& declaration, ir::Function& function);
    void declare(const clang::FunctionDecl& declaration, const ir::Function& function);
    void define_naked(const clang::FunctionDecl& definition, const ir::Function& function);
    const ir::Type* object_type(const clang::VarDecl& declaration);
    [[nodiscard]] ir::Storage storage_of(const clang::VarDecl& declaration) const;
    std::string declarator(const clang::VarDecl& declaration, const ir::Variable& variable);
    void define(const clang::VarDecl& declaration, ir::Variable& variable);
    const ir::Variable& unnamed_object(const std::string& stem, const clang::Expr& written,
                                       const clang::Expr& initializer, clang::QualType type);
    void name_target(const clang::Decl& declaration);

    SourceMap& sources_;
    Survey survey_;
    ir::Module& module_;
    ir::Diagnostics& diagnostics_;
    std::unordered_map<const clang::Decl*, ir::Function*> functions_;
    std::unordered_map<const clang::Decl*, ir::Variable*> variables_;
    std::unordered_map<std::string, const ir::Variable*> literals_;
    std::unordered_map<const clang::Expr*, const ir::Variable*> unnamed_objects_;
    std::unordered_set<const ir::Variable*> always_readable_, declared_early_;
    const ir::Variable* error_number_ = nullptr;
    std::deque<const clang::FunctionDecl*> bodies_;
    std::string prototypes_, early_declarations_, objects_, epilogue_;
};

ir::Function::Linkage linkage_of(const clang::FunctionDecl& function);

/// The value of Function::is_trusted.
bool is_left_unchecked(const clang::FunctionDecl& definition);

/// Whether an attribute puts it in the program even if no code names it.
bool is_kept_unnamed(const clang::Decl& declaration);

/// The label's name in generated C.
std::string label_name(const clang::LabelDecl& label);

} // namespace gradus::frontend
