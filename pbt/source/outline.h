// Where the parts of a program stand in its text. It is read from tokens alone, so it exists also for text
// that does not compile, and a macro can mislead it.
#pragma once

#include "pbt/source/tokens.h"

namespace gradus::pbt {

struct Statement {
    Span span;
    std::string_view first_word;
    Span block;               ///< The braces that it stands directly in. Empty if it is a bare branch.
    std::vector<Span> bodies; ///< Its branches or its loop body; of a block, what is inside the braces.
    Span condition;           ///< Of `if`, `while` and `do`.
    bool is_declaration = false;

    /// Then another statement may stand before it.
    [[nodiscard]] bool is_in_block() const { return block.size() > 0; }
};

struct Variable {
    std::string_view name;
    std::string type; ///< Its tokens, with a space after each. An array has the type of a pointer.
    Span scope;

    [[nodiscard]] bool is_pointer() const { return type.ends_with("* "); }
    [[nodiscard]] bool is_integer() const;
};

/// Parentheses or brackets.
struct Group {
    Span span;
    std::string_view callee; ///< The name before it, if any.
    std::vector<Span> items; ///< What its commas separate.
};

struct Clause {
    std::string_view keyword;
    Span span;    ///< With the keyword and the `;`.
    Span formula; ///< Of a predicate, its body.
    std::vector<Span> conjuncts;
};

struct Outline {
    /// The text must outlive the outline.
    Outline(std::string_view text, ir::Dialect dialect);

    [[nodiscard]] std::string operator[](Span span) const {
        return std::string(text.substr(span.begin, span.size()));
    }
    /// The parameters and locals that are in scope there.
    [[nodiscard]] std::vector<Variable> variables_at(size_t offset) const;
    /// The body that holds the offset, or else the next one.
    [[nodiscard]] std::optional<Span> body_from(size_t offset) const;

    std::string_view text;
    ir::Dialect dialect;
    std::vector<Span> comments;
    std::vector<Span> annotations;
    std::vector<Span> declarations; ///< All that stands at file scope, and the members of structs.
    std::vector<Span> bodies;       ///< Of functions, with the braces.
    std::vector<Statement> statements;
    std::vector<Variable> variables;
    std::vector<Clause> clauses;       ///< Also those inside lemmas and ghost code.
    std::vector<Token> code, formulas; ///< The tokens of bodies, and those inside annotations.
    std::vector<Token> directives;
    std::vector<Group> code_groups, formula_groups;
};

} // namespace gradus::pbt
