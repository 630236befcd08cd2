// Lowers one function. Each group of members below has a source file of its own.
//
// Lowering an expression emits its effects and obligations as instructions, left to right, and gives what
// remains as a pure Expr.
#pragma once

#include "frontend/declare/symbols.h"
#include "frontend/library/contracts.h"
#include "frontend/lower/clauses.h"
#include "frontend/lower/operations.h"
#include "frontend/lower/scope.h"
#include "frontend/parse/source_map.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

namespace gradus::frontend {

/// What all the functions of a file share.
struct Unit {
    clang::ASTContext& context;
    SourceMap& sources;
    Annotations& annotations;
    Symbols& symbols;
    FileScope& file_scope;
    annotation::Reader& reader;
    library::Contracts& library;
    ir::Module& module;
    ir::Diagnostics& diagnostics;
    /// Where the user first gave each function a contract, by its canonical declaration.
    std::unordered_map<const clang::FunctionDecl*, ir::Location> contracts;
    /// Those that have one on a prototype, with which any on the definition must agree.
    std::set<const ir::Function*> with_contract_on_prototype;
    /// The functions of the library that a call through a pointer may reach.
    std::vector<const clang::FunctionDecl*> library_targets;
};

/// Whether the function is the library's, and the user has given it neither a body nor a contract.
bool is_from_library(Unit& unit, const clang::FunctionDecl& declaration);

/// The scope in which the parameters of this declaration are those of the function's contract.
LocalScope contract_scope(Unit& unit, const clang::FunctionDecl& declaration);

class Lowering : ClauseLowering {
public:
    Lowering(Unit& unit, const clang::FunctionDecl& definition);
    void run();

private:
    using Expr = ir::Expr;
    using Place = ir::PlacePtr;
    using Target = Graph::Target;
    using Operands = std::vector<std::variant<Expr, Place>>;

    /// A block of C, for as long as this object lives.
    class Block {
    public:
        explicit Block(Lowering& lowering);
        Block(const Block&) = delete;
        Block& operator=(const Block&) = delete;
        ~Block();

    private:
        Lowering& lowering_;
        Extent* outer_;
        Extent* outer_expression_;
        size_t visible_;
    };

    /// A full expression, for as long as this object lives. The array in `f().array` lasts that long.
    class FullExpression {
    public:
        FullExpression(Lowering& lowering, const clang::Expr& node);
        FullExpression(const FullExpression&) = delete;
        FullExpression& operator=(const FullExpression&) = delete;
        ~FullExpression();

    private:
        Lowering& lowering_;
    };

    // function.cpp: the entry, and the making of variables.
    void receive_parameters();
    /// One that is memory lives in `extent`, or else in the innermost block.
    ir::Variable& add_local(ir::Variable variable, Extent* extent = nullptr);
    ir::Variable& temporary(const ir::Type* type, const Site& site,
                            ir::Storage storage = ir::Storage::Register, Extent* extent = nullptr);
    /// Emits an instruction whose result is a new temporary, and gives the value of that.
    template <class Node>
    Expr compute(const ir::Type* type, const Site& site, Node node) {
        node.result = &temporary(type, site);
        const Expr result = ir::value_of(node.result);
        graph_.emit({std::move(node), site.location});
        return result;
    }
    /// The value as it is now, whatever happens to the locals later.
    Expr hold(const Expr& value, const Site& site);
    /// For an operation of the code, which has none in a trusted function.
    std::optional<ir::ObligationId> oblige_code(ir::ObligationKind kind, const Site& site);
    Site site(const clang::Stmt& node) {
        return expansions_.empty() ? unit_.sources.site(node.getSourceRange()) : expansions_.front().call;
    }
    ir::Location locate(clang::SourceRange range) {
        return expansions_.empty() ? unit_.sources.locate(range) : expansions_.front().call.location;
    }
    const ir::Type* type_of(const clang::Expr& node) { return types_.of_value(node.getType()); }

    // statements.cpp
    struct LoopParts;
    void statement(const clang::Stmt& node);
    /// Gives the value of the last statement if `is_expression`.
    Expr statements(const clang::CompoundStmt& block, bool is_expression);
    void assertions_before(clang::SourceLocation token);
    void assert_unknown(const ir::Location& location);
    void expression_statement(const clang::Expr& node);
    void controlling_expression(const clang::Expr& node, Target if_true, Target if_false);
    void attributed_statement(const clang::AttributedStmt& node);
    void if_statement(const clang::IfStmt& node);
    void loop(const LoopParts& parts);
    void loop_guard(const clang::Expr* guard, Target pass, Target done);
    void switch_statement(const clang::SwitchStmt& node);
    void switch_label(const clang::SwitchCase& node);
    void return_statement(const clang::ReturnStmt& node);
    void computed_goto(const clang::IndirectGotoStmt& node);
    Target label(const clang::LabelDecl& declaration);

    // declarations.cpp
    void declaration(const clang::Decl& node);
    const ir::Variable& declare_local(const clang::VarDecl& node);
    void declare_array_of_variable_length(const clang::VarDecl& node);
    void schedule_cleanup(const clang::VarDecl& node);

    // initializers.cpp
    void initialize(const Place& target, const clang::Expr& initializer, bool is_cleared = false);
    void initialize_from_list(const Place& target, const clang::InitListExpr& list);

    // bounds.cpp: variably modified types.
    void evaluate_bounds(clang::QualType type);
    Expr bound(const clang::VariableArrayType& array);
    /// How many of the IR's elements an object of the type has: 1 unless its length is variable.
    Expr element_count(clang::QualType type);
    Expr size_of(clang::QualType type);

    // places.cpp: lvalues, reads and writes.
    /// With `may_be_past_end`, only the address is wanted, and `a[n]` is allowed.
    Place place(const clang::Expr& node, bool may_be_past_end = false);
    /// The same for any expression: a value is first put in a temporary.
    Place object(const clang::Expr& node, bool needs_address);
    Place named(const clang::VarDecl& variable);
    Place dereference(const clang::Expr& pointer);
    Place member(const Place& record, const clang::FieldDecl& field);
    Place subscript(const clang::ArraySubscriptExpr& node, bool may_be_past_end);
    Place complex_part(const clang::UnaryOperator& node);
    void check_index(const clang::Expr& array, const Expr& index, bool may_be_past_end, const Site& site);
    Place hold(const Place& place, const Site& site);
    Expr load(const Place& source, const clang::Expr& node);
    void store(const Place& target, const Expr& value, const clang::Expr& node);
    void write(const Place& target, const Expr& value, const clang::Expr& node);
    void as_call_if_atomic(const clang::Expr& lvalue, llvm::function_ref<void()> access);
    /// Writes with no obligation.
    void set(const Place& target, const Expr& value, const ir::Location& location);
    bool redirect_result(const Expr& value, const ir::Place& target);

    // expressions.cpp
    /// Null if the type is void.
    Expr value(const clang::Expr& node);
    Expr function_address(const clang::FunctionDecl& function);
    /// A Constant if Clang can evaluate it, as an operand that must be an immediate needs.
    Expr constant_or_value(const clang::Expr& node);
    /// The value, held if evaluating `later` could change it.
    Expr value_before(const clang::Expr& node, const clang::Expr& later);
    std::vector<Expr> values(llvm::ArrayRef<const clang::Expr*> nodes,
                             Expr (Lowering::*lower)(const clang::Expr&) = &Lowering::value);
    void discard(const clang::Expr& node);
    Expr known_value(const clang::Expr& node);
    Expr conversion(const clang::CastExpr& node);
    Expr size_or_offset(const clang::Expr& node);
    Expr statement_expression(const clang::StmtExpr& node);

    // conditions.cpp
    void branch(const clang::Expr& condition, Target if_true, Target if_false);
    /// A scalar that is 0 if the expression is.
    Expr truth(const Expr& value, const clang::Expr& node);
    Expr choose(const clang::Expr& node, const Expr& condition, const std::function<Expr()>& if_true,
                const std::function<Expr()>& if_false);
    Expr logical(const clang::BinaryOperator& node);
    Expr conditional(const clang::AbstractConditionalOperator& node);

    // operators.cpp
    Expr unary_operator(const clang::UnaryOperator& node);
    Expr binary_operator(const clang::BinaryOperator& node);
    Expr operate(ir::BinaryOp op, const ir::Type* type, const Expr& left, const Expr& right,
                 const clang::Expr& node);
    Expr apply(const clang::BinaryOperator& node, const ir::Type* type, const Expr& left, const Expr& right);
    Expr offset(ir::BinaryOp op, const Expr& pointer, clang::QualType pointer_type, const Expr& index);
    Expr assignment(const clang::BinaryOperator& node, bool is_used);
    Expr increment(const clang::UnaryOperator& node, bool is_used);
    Expr store_and_yield(const Place& target, const Expr& value, const clang::Expr& lvalue, bool is_used);

    // calls.cpp
    Expr call(const clang::CallExpr& node, bool is_used);
    void tail_call(const clang::CallExpr& node, const ir::Location& location);
    std::vector<Expr> call_operands(const clang::CallExpr& node);
    Expr call_by_name(const clang::CallExpr& node, const clang::FunctionDecl& callee,
                      std::vector<Expr> arguments, bool is_used);
    Expr perform_call(const clang::CallExpr& node, const clang::FunctionDecl* declaration,
                      std::vector<Expr> operands, bool is_used, bool is_tail);
    std::optional<Expr> allocation(const clang::FunctionDecl& callee, const std::vector<Expr>& arguments,
                                   const Site& site);
    ir::Function& callee_of(const clang::FunctionDecl& declaration);
    ir::Call direct_call(const clang::FunctionDecl& declaration, std::vector<Expr> arguments,
                         const Site& site);

    // pointer_calls.cpp
    Expr call_by_pointer(const clang::CallExpr& node, const std::vector<Expr>& operands, bool is_used);
    Expr call_one_of(llvm::ArrayRef<const clang::FunctionDecl*> targets, const clang::CallExpr& node,
                     const std::vector<Expr>& operands);

    // expansion.cpp: the functions that the compiler's headers wrap around builtins.
    struct Expansion {
        const clang::FunctionDecl* definition;
        Site call;
    };
    /// The callee's definition if its body is to take the place of the call, and otherwise null.
    const clang::FunctionDecl* expandable(const clang::CallExpr& node);
    Expr expand(const clang::CallExpr& node, const clang::FunctionDecl& definition);

    // builtins.cpp
    Expr builtin(const clang::CallExpr& node, const clang::FunctionDecl& declaration);
    Expr atomic_operation(const clang::AtomicExpr& node);
    Expr opaque_call(const std::string& name, llvm::ArrayRef<const clang::Expr*> arguments,
                     const clang::Expr& node);

    // argument_lists.cpp
    std::string argument_list(const clang::Expr& argument, bool is_changed, ir::Opaque& operation);
    Expr argument_list_builtin(const clang::CallExpr& node, llvm::StringRef name);
    Expr next_argument(const clang::VAArgExpr& node);

    // opaque.cpp: what the IR does not model.
    Expr opaque(const ir::Type* type, ir::Opaque operation, const clang::Stmt& node);
    Expr opaque(const ir::Type* type, std::string text, Operands operands, const clang::Stmt& node,
                bool writes_memory = false);
    Expr opaque_update(const ir::Type* type, std::string text, const Place& target, const clang::Expr& lvalue,
                       Operands rest, const clang::Expr& node);
    Expr opaque_conversion(const Expr& operand, const ir::Type* type, const clang::Expr& node);
    Expr opaque_list(const clang::InitListExpr& list);
    Expr unmodelled(const clang::Expr& node);
    Place accessed(const Place& place, bool is_write, const clang::Expr& node);
    Place lanes(const clang::Expr& node);
    void write_back(const ir::Place& written);

    // assembly.cpp
    void assembly(const clang::GCCAsmStmt& node);
    Operands::value_type assembly_operand(const clang::Expr& operand, bool is_output);

    Unit& unit_;
    clang::ASTContext& context_;
    TypeTable& types_;
    const clang::FunctionDecl& definition_;
    const ir::Type* int_type_;
    const ir::Type* size_type_;
    LocalNames names_;
    unsigned temporaries_ = 0;
    LocalScope entry_scope_, scope_;
    Extent* block_ = nullptr;           ///< The innermost block of C.
    Extent* full_expression_ = nullptr; ///< Of the one under way in that block, if it needs any.
    std::set<std::string> addressed_in_annotations_;
    std::unordered_map<const clang::VarDecl*, const ir::Variable*> locals_;
    std::unordered_map<const clang::Expr*, Expr> bounds_, shared_values_;
    std::unordered_map<const clang::LabelDecl*, Target> labels_;
    const ir::Variable* goto_address_ = nullptr; ///< Shared by all the computed `goto`s.
    std::unordered_map<const ir::Variable*, std::function<void()>> write_backs_;
    std::vector<Expansion> expansions_; ///< Those under way, outermost first.
    std::vector<Target> break_targets_, continue_targets_;
    std::vector<ir::Switch> switches_;
};

/// Whether `test` holds of the node or of anything in it.
bool contains(const clang::Stmt* node, llvm::function_ref<bool(const clang::Stmt&)> test);

llvm::ArrayRef<const clang::Expr*> arguments_of(const clang::CallExpr& call);

/// Keeps C text from being read as the operands of an Opaque.
std::string escape_dollars(std::string_view text);
/// `$0, $1, ...`
std::string placeholders(size_t count);

/// Whether evaluating it may assign to a Register that the user named.
bool may_assign(const clang::Stmt& node);

} // namespace gradus::frontend
