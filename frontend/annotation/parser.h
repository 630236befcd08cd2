// Parses and types one clause in a single pass. Its methods are in parser.cpp, for C's expressions, and in
// backslash_forms.cpp, calls.cpp, passert.cpp and type_name.cpp.
#pragma once

#include "frontend/annotation/context.h"
#include "frontend/annotation/cursor.h"
#include "frontend/annotation/term.h"
#include "ir/c_syntax.h"

namespace gradus::frontend::annotation {

/// What a clause may say, by where it stands.
struct Setting {
    Scope* scope = nullptr;
    Scope* entry_scope = nullptr;         ///< Null where there is no `\old`.
    const ir::Variable* result = nullptr; ///< Null where there is no `\result`.
    bool is_postcondition = false;
    bool may_borrow = false;
    bool may_call_math = false;
    bool may_count_ticks = false;
};

/// Abandons a clause that uses a definition whose error has been reported.
struct UsesBrokenDefinition : std::exception {};

/// Whether the word starts a type name in any scope.
bool is_type_keyword(std::string_view word);

class Parser {
public:
    Parser(Context& context, const RawClause& clause, Setting setting)
        : context_(context), typing_(context.typing), cursor_(clause), setting_(setting) {}

    Cursor& cursor() { return cursor_; }
    void allow_loans(bool may_borrow) { setting_.may_borrow = may_borrow; }
    /// Brings a parameter of a definition into scope.
    void bind(const ir::Variable* variable) { bound_.push_back(variable); }
    /// A Register that no name of the program clashes with.
    ir::Variable* new_variable(const std::string& name, ir::Location location, const ir::Type* type);

    Term expression();

    ir::Expr value(const Term& term);
    ir::Expr condition(const Term& term);
    ir::Expr integer(const Term& term, std::string_view what);
    ir::Location where(const Term& term) { return context_.excerpts.location(term.span); }

    std::vector<Term> arguments();
    /// The arguments of the definition `name`, at the types of its parameters.
    std::vector<ir::Expr> pass(const Token& name, const std::vector<Term>& arguments,
                               const std::vector<const ir::Variable*>& parameters);

    struct Declarator {
        const ir::Type* type;
        const Token* name = nullptr;
    };
    bool at_type(size_t ahead = 0);
    /// Specifiers and pointers: the part of a function's declaration before its name.
    const ir::Type* result_type();
    /// A type, with or without a name in it.
    Declarator declaration();

private:
    /// The term that ends here. It is one level above `tallest`, its tallest operand.
    Term finish(Term::Node node, size_t start, unsigned tallest = 0);

    Term conditional();
    Term alternative(size_t start, const Term& test, std::vector<Term> arms);
    Term binary(ir::Precedence loosest);
    Term chain(size_t start, Term first, ir::BinaryOp op);
    Term unary();
    Term prefixed(size_t start);
    Term postfix();
    Term subscript(size_t start, const Term& base);
    Term primary();
    Term name();
    Term size_query();
    Term offset_query();
    Term special_float(uint64_t size);
    ir::PlacePtr place(const Term& term, std::string_view user);
    Scope::Meaning find(const std::string& name);
    [[noreturn]] void fail_undeclared(const Token& name);

    Term backslash_form();
    Term old();
    Term quantifier();
    Term unfolding();
    Term call();
    Term::Node built_in(const Token& name, const std::vector<Term>& arguments);
    bool is_math_function(const Token& name);
    ir::Expr math_call(const Token& name, const std::vector<Term>& arguments);
    ir::Part loan(const Term& term);
    ir::Region region(const Term& term, std::string_view user);
    ir::Expr string_pointer(const Term& term);
    [[noreturn]] void fail_unknown_callee(const Token& name);

    const ir::Type* type_name();
    const ir::Type* type_or_type_of_operand();
    const ir::Type* specifiers();
    const ir::Type* tagged_type();
    const ir::Type* pointers(const ir::Type* type);
    const ir::Type* qualified(const ir::Type* type, bool is_volatile);
    bool qualifiers();
    Declarator declarator(const ir::Type* type);
    const ir::Type* suffixes(const ir::Type* type);
    uint64_t constant_count();

    Context& context_;
    Typing& typing_;
    Cursor cursor_;
    Setting setting_;
    std::vector<const ir::Variable*> bound_; ///< Innermost last.
    bool is_inside_old_ = false;
};

void require_arguments(const Token& name, size_t given, size_t least, size_t most);

/// The instance that the term is, or an error that names `user`.
const ir::Instance& instance_in(const Term& term, std::string_view user);

} // namespace gradus::frontend::annotation
