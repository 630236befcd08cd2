// The annotation language, with no Clang in it. A comment is read in two steps, with macro expansion
// between them: `split_comment`, then a Reader.
#pragma once

#include "ir/diagnostic.h"
#include "ir/expectations.h"

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace gradus::frontend::annotation {

struct Token {
    enum class Kind {
        Identifier, ///< C's keywords too.
        Backslash,  ///< `\result`, `\old`, ...
        Number,
        Character,
        String,
        Punctuator, ///< C's, `..` and `==>`.
    };
    Kind kind = Kind::Punctuator;
    std::string text;
    ir::Location location; ///< Of a token that came from a macro: the whole use of the macro.
};

enum class Keyword {
    Requires,
    Ensures,
    Bound, ///< An `ensures` that starts with `\expected` or `\probability`.
    Preserves,
    Decreases,
    MayEnsure,
    LoopInvariant,
    LoopExpectation,
    Assert,
    Fold,
    Unfold,
    Passert,
    Tick,
    Predicate,
    Function,
    Ghost,
    Lemma,
};

struct RawClause {
    Keyword keyword = Keyword::Assert;
    ir::Location location; ///< Of the keyword.
    /// Between the keyword and the `;`. The caller expands their macros. Ghost code and a lemma keep the `;`
    /// or the `}` that ends them.
    std::vector<Token> tokens;
    ir::Location end; ///< Of the `;`, or after the last of `tokens`.
};

/// The clauses of a comment, given with its delimiters, that starts at `start`. An ordinary comment has
/// none. Near misses and malformed annotations are reported.
std::vector<RawClause> split_comment(std::string_view comment, ir::Location start, ir::Dialect dialect,
                                     ir::Diagnostics& diagnostics);

/// What C names mean where a clause stands.
class Scope {
public:
    struct Enumerator {
        Integer value;
    };
    /// Nothing, a variable, a typedef, an enumerator or a C function.
    using Meaning =
        std::variant<std::monostate, const ir::Variable*, const ir::Type*, Enumerator, const ir::Function*>;

    virtual ~Scope() = default;
    virtual Meaning find(const std::string& name) = 0;
    /// The struct, union or enumeration with this tag, or null.
    virtual const ir::Type* find_tag(const std::string& name) = 0;
};

/// The names whose address the clause may take with `&`. Such a local must be memory.
std::vector<std::string> names_under_address_of(const RawClause& clause);

/// A measure, from `decreases`.
struct Measure {
    ir::Expr value; ///< Null if there is none.
    ir::Conjunct text;
};

struct Statement;
using Statements = std::vector<Statement>;

/// A statement of ghost code.
struct Statement {
    /// `assert`, `fold` or `unfold`.
    struct Assertion {
        Keyword keyword;
        const ir::Clause* clause;
    };
    struct Claim {
        ir::Passert claim; ///< It has no obligation yet.
        ir::Conjunct text; ///< Of the condition.
    };
    /// Arguments and conditions are assigned to temporaries.
    struct Assignment {
        ir::GhostAssign effect; ///< It has no obligation yet.
        ir::Conjunct text;      ///< Of the value.
    };
    struct Use {
        const ir::Function* lemma;
        std::vector<Assignment> arguments;
    };
    struct If {
        Assignment condition;
        Statements if_true, if_false;
    };
    struct While {
        Assignment condition;
        const ir::Loop* loop;
        Measure measure;
        Statements body;
    };

    std::variant<Assertion, Claim, Assignment, Use, If, While> node;
    ir::Location location;
};

struct GhostCode {
    Statements statements;
    std::vector<const ir::Variable*> variables;      ///< All that it declares, and its temporaries.
    std::vector<const ir::Variable*> in_scope_after; ///< Those that the rest of the C block may name.
};

struct Lemma {
    ir::Function* function; ///< Complete but for the locals and blocks of its Body.
    GhostCode body;
    ir::Location end;
};

/// Parses and types clauses. After an error it reports it and gives something harmless, such as `?`.
/// Call `declare` on every `predicate`, `function` and `lemma` of the file, then `define` on each, then
/// `finish_definitions`, and only then the rest.
class Reader {
public:
    Reader(ir::Module& module, ir::Diagnostics& diagnostics);
    ~Reader();

    void declare(const RawClause& clause, Scope& scope);
    void define(const RawClause& clause, Scope& scope);
    /// Settles precision and recursion, and adds each predicate's framing obligations.
    void finish_definitions();
    /// Nothing for another kind of definition, or if its declaration has an error.
    std::optional<Lemma> read_lemma(const RawClause& clause, Scope& scope);

    /// Reads the `requires`, `ensures`, `preserves`, `decreases` and `may_ensure` of one declaration into
    /// `contract`, whose `parameters` and `result` are set. `scope` finds those parameters by their names
    /// there.
    void read_contract(std::span<const RawClause> clauses, Scope& scope, ir::Contract& contract);
    /// Reads the bounds among those clauses, which `read_contract` passes over.
    void read_bounds(std::span<const RawClause> clauses, Scope& scope, const ir::Function& function);
    /// Adds the contract's framing obligations to the module. Once for each function.
    void add_framing(ir::Function& function);

    /// Reads the clauses of one loop. Inside `\old`, names are found in
    /// `entry_scope`, where a parameter is the one of the function's contract.
    Measure read_loop(std::span<const RawClause> clauses, Scope& scope, Scope& entry_scope, ir::Loop& loop);
    /// Reads an `assert`. For a `fold` or an `unfold`, the clause is one Part::Holds, or `?` after an error.
    ir::Clause read_statement(const RawClause& clause, Scope& scope, Scope& entry_scope);
    /// Reads a `ghost` clause, a `passert`, a `tick`, or one of those three as a statement.
    GhostCode read_ghost_code(const RawClause& clause, Scope& scope, Scope& entry_scope);

    /// Once everything is read.
    ir::Expectations take_expectations();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// What a `function`, a lemma or a built-in contract states where it has no clause.
ir::Clause true_clause();

/// Whether two contracts of one function say the same, whatever their parameters are called.
bool agree(const ir::Contract& first, const ir::Contract& second);

} // namespace gradus::frontend::annotation
