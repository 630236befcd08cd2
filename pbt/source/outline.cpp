#include "pbt/source/outline.h"

#include "pbt/source/brackets.h"

#include <algorithm>

namespace gradus::pbt {
namespace {

using Kind = Token::Kind;

std::vector<Group> groups_of(Tokens tokens) {
    std::vector<Group> groups;
    for (size_t i = 1; i < tokens.size(); ++i) {
        if (!is_one_of(tokens[i].text, {"(", "["}))
            continue;
        const Tokens whole = tokens.subspan(i, unit_length(tokens.subspan(i)));
        Group group{.span = span_of(whole), .items = spans_of(split(inside(whole), {","}))};
        if (tokens[i - 1].kind == Kind::Word)
            group.callee = tokens[i - 1].text;
        groups.push_back(std::move(group));
    }
    return groups;
}

bool starts_header_clause(std::string_view word) {
    return is_one_of(word, {"requires", "ensures", "preserves", "loop_invariant", "decreases"});
}

Clause read_clause(Tokens tokens) {
    Clause clause{.keyword = tokens.front().text, .span = span_of(tokens)};
    const Tokens rest = inside(tokens);
    const size_t equals = find_outer(rest, {"="});
    const Tokens formula = equals < rest.size() ? rest.subspan(equals + 1) : rest;
    clause.formula = span_of(formula);
    // A conditional or a quantifier takes in the `&&` around it. A `?` that is a conjunct has no `:`.
    const bool is_conjunction = find_outer(formula, {":", "==>", "||"}) == formula.size();
    clause.conjuncts = is_conjunction ? spans_of(split(formula, {"&&"})) : std::vector{clause.formula};
    return clause;
}

class Reader {
public:
    explicit Reader(Outline& outline) : outline_(outline) {}

    void read_annotation(const Token& annotation) {
        outline_.annotations.push_back(annotation.span);
        const std::vector<Token> tokens = tokenize(annotation, outline_.dialect);
        outline_.formulas.insert(outline_.formulas.end(), tokens.begin(), tokens.end());
        bool is_in_ghost_code = false;
        for (Tokens rest = tokens; !rest.empty();) {
            const std::string_view word = rest.front().text;
            is_in_ghost_code |= is_one_of(word, {"ghost", "lemma"});
            if (is_in_ghost_code && !starts_header_clause(word) &&
                !is_one_of(word, {"assert", "fold", "unfold", "predicate", "function"}))
                take(rest, 1);
            else if (const Tokens clause = take_through(rest, {";"}); clause.size() > 2)
                outline_.clauses.push_back(read_clause(clause));
        }
    }

    void read_file(Tokens rest) {
        while (!rest.empty()) {
            const Tokens start = rest;
            // A contract above a function goes with it.
            while (rest.size() > 1 && belongs_to_header(rest.front()))
                take(rest, 1);
            if (is_line(rest.front()))
                take(rest, 1);
            else
                read_declaration(rest);
            outline_.declarations.push_back(span_of(start.first(start.size() - rest.size())));
        }
    }

private:
    static bool is_line(const Token& token) {
        return token.kind == Kind::Annotation || token.kind == Kind::Directive;
    }

    static Tokens take(Tokens& rest, size_t count) {
        const Tokens taken = rest.first(std::min(count, rest.size()));
        rest = rest.subspan(taken.size());
        return taken;
    }

    static Tokens take_unit(Tokens& rest) { return take(rest, unit_length(rest)); }
    static Tokens take_through(Tokens& rest, Spellings end) { return take(rest, find_outer(rest, end) + 1); }

    [[nodiscard]] bool belongs_to_header(const Token& token) const {
        if (token.kind != Kind::Annotation)
            return false;
        const std::vector<Token> tokens = tokenize(token, outline_.dialect);
        return !tokens.empty() && starts_header_clause(tokens.front().text);
    }

    void read_declaration(Tokens& rest) {
        const Tokens header = take(rest, find_outer(rest, {";", "{", "="}));
        Tokens parameters = header.subspan(find_outer(header, {"("}));
        const bool has_braces = !rest.empty() && rest.front().text == "{";
        if (has_braces && !parameters.empty()) {
            const Tokens body = take_unit(rest);
            outline_.bodies.push_back(span_of(body));
            std::ranges::remove_copy_if(body, std::back_inserter(outline_.code), is_line);
            for (const Tokens parameter : split(inside(take_unit(parameters)), {","}))
                declare(parameter, span_of(body));
            read_block(body, 0);
            return;
        }
        for (Tokens members = has_braces ? inside(take_unit(rest)) : Tokens(); !members.empty();)
            outline_.declarations.push_back(span_of(take_through(members, {";"})));
        take_through(rest, {";"});
    }

    /// Notes the first variable, if the tokens declare one.
    bool declare(Tokens tokens, Span scope) {
        const size_t length = find_outer(tokens, {"=", ";", ",", "["});
        const auto fits = [](const Token& token) { return token.kind == Kind::Word || token.text == "*"; };
        if (length < 2 || !std::ranges::all_of(tokens.first(length), fits) ||
            is_one_of(tokens.front().text, {"*", "return", "goto", "typedef"}))
            return false;
        Variable variable{.name = tokens[length - 1].text, .scope = scope};
        for (const Token& token : tokens.first(length - 1))
            if (!is_one_of(token.text, {"static", "const", "register"}))
                variable.type.append(token.text).append(" ");
        if (length < tokens.size() && tokens[length].text == "[")
            variable.type += "* ";
        outline_.variables.push_back(std::move(variable));
        return true;
    }

    void read_block(Tokens block, unsigned depth) {
        for (Tokens rest = inside(block); !rest.empty();)
            read_statement(rest, span_of(block), depth);
    }

    Span read_statement(Tokens& rest, Span block, unsigned depth) {
        if (rest.empty() || depth > deepest_nesting)
            return span_of(take(rest, rest.size()));
        const Tokens start = rest;
        const auto taken = [&] { return span_of(start.first(start.size() - rest.size())); };
        Statement statement{.first_word = rest.front().text, .block = block};
        const auto read_body = [&] {
            while (!rest.empty() && belongs_to_header(rest.front()))
                take(rest, 1);
            statement.bodies.push_back(read_statement(rest, {}, depth + 1));
        };

        const std::string_view word = statement.first_word;
        if (is_line(rest.front())) {
            take(rest, 1);
        } else if (word == "{") {
            const Tokens braces = take_unit(rest);
            statement.bodies.push_back(span_of(inside(braces)));
            read_block(braces, depth + 1);
        } else if (is_one_of(word, {"if", "while", "for", "switch"})) {
            take(rest, 1);
            const Tokens header = inside(take_unit(rest));
            read_body();
            if (word == "if" && !rest.empty() && rest.front().text == "else") {
                take(rest, 1);
                read_body();
            }
            if (word == "for")
                declare(header, taken());
            else if (word != "switch")
                statement.condition = span_of(header);
        } else if (word == "do") {
            take(rest, 1);
            read_body();
            take(rest, 1);
            statement.condition = span_of(inside(take_unit(rest)));
            take(rest, 1);
        } else if (word == "case" || (rest.size() > 1 && rest[1].text == ":")) {
            take_through(rest, {":"});
        } else {
            const Tokens tokens = take_through(rest, {";"});
            statement.is_declaration = declare(tokens, {taken().end, block.end});
        }
        statement.span = taken();
        outline_.statements.push_back(std::move(statement));
        return taken();
    }

    Outline& outline_;
};

} // namespace

bool Variable::is_integer() const {
    return std::ranges::any_of(Spellings{"int ", "long ", "short ", "char ", "unsigned ", "size_t ", "8_t ",
                                         "16_t ", "32_t ", "64_t "},
                               [&](std::string_view last) { return type.ends_with(last); }) &&
           !type.starts_with("struct ");
}

Outline::Outline(std::string_view text, ir::Dialect dialect) : text(text), dialect(dialect) {
    Reader reader(*this);
    std::vector<Token> tokens;
    for (const Token& token : tokenize(text, dialect)) {
        if (token.kind == Kind::Annotation)
            reader.read_annotation(token);
        if (token.kind == Kind::Directive)
            directives.push_back(token);
        if (token.kind == Kind::Comment)
            comments.push_back(token.span);
        else
            tokens.push_back(token);
    }
    reader.read_file(tokens);
    code_groups = groups_of(code);
    formula_groups = groups_of(formulas);
}

std::vector<Variable> Outline::variables_at(size_t offset) const {
    std::vector<Variable> visible;
    std::ranges::copy_if(variables, std::back_inserter(visible),
                         [&](const Variable& variable) { return variable.scope.contains(offset); });
    return visible;
}

std::optional<Span> Outline::body_from(size_t offset) const {
    const auto body = std::ranges::find_if(bodies, [&](Span each) { return offset < each.end; });
    return body != bodies.end() ? std::optional(*body) : std::nullopt;
}

} // namespace gradus::pbt
