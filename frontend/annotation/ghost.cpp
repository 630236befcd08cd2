#include "frontend/annotation/ghost.h"

#include "frontend/annotation/clause.h"
#include "frontend/annotation/definitions.h"
#include "frontend/annotation/late_reads.h"
#include "frontend/annotation/passert.h"
#include "frontend/annotation/spelling.h"

#include <fmt/core.h>

namespace gradus::frontend::annotation {
namespace {

/// The parameters of a lemma or the variables of ghost code, in front of another scope.
struct GhostScope : Scope {
    explicit GhostScope(Scope& outer, std::vector<const ir::Variable*> variables = {})
        : outer(outer), variables(std::move(variables)) {}

    Meaning find(const std::string& name) override {
        const auto found = std::ranges::find(variables, name, &ir::Variable::source_name);
        return found != variables.end() ? *found : outer.find(name);
    }
    const ir::Type* find_tag(const std::string& name) override { return outer.find_tag(name); }

    Scope& outer;
    std::vector<const ir::Variable*> variables; ///< None hides another.
};

/// The operation of `+=`, `++` and their like.
std::optional<ir::BinaryOp> update_by(const Token& symbol) {
    const std::string_view text = symbol.text;
    if (!text.ends_with('=') && !is_one_of(text, {"++", "--"}))
        return std::nullopt;
    const std::optional<ir::BinaryOp> op = ir::binary_operator_spelled(text.substr(0, text.size() - 1));
    return op && !is_comparison(*op) ? op : std::nullopt;
}

/// From the first token to the last, if they share a line.
ir::Location stretch(ir::Location first, const ir::Location& end) {
    if (end.line == first.line && end.column > first.column)
        first.width = end.column - first.column;
    return first;
}

class GhostParser {
public:
    GhostParser(Context& context, Reader& reader, const RawClause& clause, Scope& scope, Scope& entry_scope)
        : context_(context), reader_(reader), scope_(scope), entry_scope_(entry_scope),
          parser_(context, clause, {.scope = &scope_, .entry_scope = &entry_scope}) {}

    GhostCode read_statement(const RawClause& clause) && {
        if (clause.keyword == Keyword::Passert)
            attempt_reading(context_, [&] {
                code_.statements.push_back(
                    {read_passert(context_, clause, scope_, entry_scope_), clause.location});
            });
        else if (clause.keyword == Keyword::Tick)
            attempt_reading(context_, [&] { code_.statements.push_back({tick(), clause.location}); });
        else if (clause.keyword != Keyword::Ghost)
            code_.statements.push_back(assertion(clause));
        else
            read_to_end([&] { statement(code_.statements); });
        code_.in_scope_after = scope_.variables;
        return std::move(code_);
    }

    // lemma = name parameters {contract_clause} block
    GhostCode read_lemma(ir::Function& lemma) && {
        read_to_end([&] {
            cursor_.move_to(2);
            cursor_.skip_past_closing_parenthesis();
            ir::Contract& contract = lemma.contract;
            reader_.read_contract(clauses(), scope_, contract);
            for (ir::Clause* clause : {&contract.precondition, &contract.postcondition})
                if (clause->location.file == nullptr)
                    *clause = true_clause();
            reader_.add_framing(lemma);
            if (cursor_.at(";"))
                fail(
                    cursor_.peek().location, fmt::format("the lemma '{}' has no body", lemma.source_name),
                    "its contract and its body go in one comment; with the body '{ assert ?; }', what is not "
                    "proved is checked at each use");
            block(code_.statements);
        });
        return std::move(code_);
    }

private:
    using Assignment = Statement::Assignment;

    void read_to_end(const std::function<void()>& read) {
        attempt_reading(context_, [&] {
            read();
            if (!cursor_.at_end())
                cursor_.fail_expected("the end of the ghost code");
        });
    }

    /// Past the last token the cursor shows a `;` that is not there.
    void expect_semicolon() {
        if (cursor_.at_end())
            fail(cursor_.peek().location, "expected ';' at the end of the ghost statement",
                 "ghost code of several lines goes in one /*@ ... @*/ comment");
        cursor_.expect(";");
    }

    [[nodiscard]] bool at_assignment() const {
        return (cursor_.at_identifier() && (cursor_.at("=", 1) || update_by(cursor_.peek(1)))) ||
               cursor_.at("++") || cursor_.at("--");
    }

    RawClause clause() {
        const Token& word = cursor_.next();
        const size_t start = cursor_.position();
        while (!is_one_of(cursor_.peek().text, {";", "{", "}"}))
            cursor_.next();
        const Span tokens = cursor_.since(start);
        const ir::Location end = cursor_.peek().location;
        expect_semicolon();
        return {*keyword_named(word.text), word.location, {tokens.begin(), tokens.end()}, end};
    }

    std::vector<RawClause> clauses() {
        std::vector<RawClause> all;
        while (keyword_named(cursor_.peek().text))
            all.push_back(clause());
        return all;
    }

    Statement assertion(const RawClause& clause) {
        const ir::Clause& formula =
            context_.module.assertions.emplace_back(reader_.read_statement(clause, scope_, entry_scope_));
        return {Statement::Assertion{clause.keyword, &formula},
                clause.keyword == Keyword::Fold ? stretch(clause.location, clause.end) : clause.location};
    }

    // statement = block | choice | loop | assertion | [simple] ";"
    void statement(Statements& out) {
        const Cursor::Level level(cursor_);
        const Token& first = cursor_.peek();
        if (first.text == "{")
            return block(out);
        if (first.text == "if")
            return choice(out);
        if (is_one_of(first.text, {"while", "for"}))
            return scoped([&] { loop(out); });
        if (is_one_of(first.text, {"return", "break", "continue", "goto", "do", "switch"}))
            fail(first.location, fmt::format("ghost code has no '{}'", first.text),
                 "use 'if' and 'else', or 'while'");
        if (is_one_of(first.text, {"assert", "fold", "unfold"}) && !at_assignment())
            return out.push_back(assertion(clause()));
        if (!cursor_.at(";"))
            simple(out);
        expect_semicolon();
    }

    void scoped(const std::function<void()>& read) {
        const size_t visible = scope_.variables.size();
        read();
        scope_.variables.resize(visible);
    }

    // block = "{" {statement} "}"
    void block(Statements& out) {
        cursor_.expect("{");
        scoped([&] {
            while (!cursor_.accept("}")) {
                if (cursor_.at_end())
                    fail(cursor_.peek().location, "expected '}' at the end of the ghost code",
                         "ghost code of several lines goes in one /*@ ... @*/ comment");
                statement(out);
            }
        });
    }

    // choice = "if" "(" expression ")" statement ["else" statement]
    void choice(Statements& out) {
        const ir::Location location = cursor_.next().location;
        cursor_.expect("(");
        Statement::If node{condition()};
        cursor_.expect(")");
        scoped([&] { statement(node.if_true); });
        if (cursor_.accept("else"))
            scoped([&] { statement(node.if_false); });
        out.push_back({std::move(node), location});
    }

    // loop = ("while" "(" expression | "for" "(" [simple] ";" expression ";" [simple]) ")" {loop_clause}
    // block
    void loop(Statements& out) {
        const Token& word = cursor_.next();
        const auto optional_simple = [&](Statements& statements, std::string_view end) {
            if (!cursor_.at(end))
                simple(statements);
        };
        cursor_.expect("(");
        if (word.text == "for") {
            optional_simple(out, ";");
            cursor_.expect(";");
        }
        ir::Loop& loop = context_.module.loops.emplace_back(ir::Loop{.location = word.location});
        Statement::While node{condition(), &loop};
        Statements step;
        if (word.text == "for") {
            cursor_.expect(";");
            scoped([&] { optional_simple(step, ")"); });
        }
        cursor_.expect(")");

        const std::vector<RawClause> stated = clauses();
        if (std::ranges::count(stated, Keyword::Decreases, &RawClause::keyword) == 0)
            fail(word.location, "a ghost loop needs a 'decreases'",
                 "state it between the header and the '{'");
        node.measure = reader_.read_loop(stated, scope_, entry_scope_, loop);
        block(node.body);
        std::ranges::move(step, std::back_inserter(node.body));
        out.push_back({std::move(node), word.location});
    }

    // simple = declaration | assignment | use
    void simple(Statements& out) {
        const Token& first = cursor_.peek();
        Statement simple{.location = first.location};
        if (at_assignment())
            simple.node = assignment();
        else if (parser_.at_type())
            simple.node = declaration();
        else if (cursor_.at_identifier() && cursor_.at("(", 1))
            simple.node = use();
        else if (keyword_named(first.text))
            fail(first.location, fmt::format("'{}' cannot start a statement of ghost code", first.text));
        else if (cursor_.at_identifier() && cursor_.at_identifier(1))
            fail(first.location, fmt::format("unknown type name '{}'", first.text));
        else
            fail(first.location,
                 "ghost code can only declare and assign ghost variables, assert, and use lemmas");
        simple.location = stretch(first.location, cursor_.peek().location);
        out.push_back(std::move(simple));
    }

    ir::Variable* new_ghost(const std::string& name, ir::Location location, const ir::Type* type) {
        ir::Variable* variable = parser_.new_variable(name, location, type);
        variable->is_ghost = true;
        code_.variables.push_back(variable);
        return variable;
    }

    Assignment assign(const ir::Variable* variable, const ir::Expr& value, Span written) {
        const ir::Conjunct text{context_.excerpts.location(written), context_.excerpts.text(written)};
        const ir::Expr converted = Typing::passed_as(variable->type, value);
        if (converted == nullptr)
            fail(text.location,
                 fmt::format("'{}' has type {}, so it cannot be given {}", variable->source_name,
                             quoted(*variable->type), quoted(*value->type)));
        return {{.result = variable, .value = converted, .leans_on_precondition = may_read_late(*value)},
                text};
    }

    Assignment assign_to_temporary(const ir::Type* type, const ir::Expr& value, const Term& written) {
        ir::Variable* temporary = new_ghost("ghost", parser_.where(written), type);
        temporary->source_name = context_.excerpts.text(written.span);
        temporary->is_temporary = true;
        return assign(temporary, value, written.span);
    }

    // tick = expression
    Assignment tick() {
        const Term term = parser_.expression();
        cursor_.expect(";");
        Assignment cost =
            assign_to_temporary(context_.module.types.exact(), parser_.integer(term, "a cost"), term);
        context_.expectations.costs.insert(cost.effect.result);
        return cost;
    }

    Assignment condition() {
        const Term term = parser_.expression();
        return assign_to_temporary(context_.module.types.boolean(), parser_.condition(term), term);
    }

    Assignment assigned_value(const ir::Variable* variable) {
        const Term term = parser_.expression();
        return assign(variable, parser_.value(term), term.span);
    }

    // declaration = type name "=" expression
    Assignment declaration() {
        const auto [type, name] = parser_.declaration();
        if (name == nullptr)
            cursor_.fail_expected("the name of a ghost variable");
        if (!type->is_scalar())
            fail(name->location, fmt::format("a ghost variable must be a scalar, not {}", quoted(*type)));
        // An assertion that read it in place of the local would seem to speak of the program.
        const Scope::Meaning earlier = scope_.find(name->text);
        if (const auto* local = std::get_if<const ir::Variable*>(&earlier);
            local != nullptr &&
            ((*local)->storage == ir::Storage::Register || (*local)->storage == ir::Storage::Stack))
            fail_with_note(name->location,
                           fmt::format("the ghost variable '{}' would hide a local", name->text),
                           (*local)->location, "that is declared here");

        const ir::Variable* variable =
            new_ghost(name->text, name->location, adjusted(type, context_.module.types));
        scope_.variables.push_back(variable);
        if (!cursor_.accept("="))
            fail(cursor_.peek().location,
                 fmt::format("the ghost variable '{}' needs a first value", name->text));
        Assignment first = assigned_value(variable);
        if (reads_variable(*first.effect.value, *variable))
            fail(first.text.location, fmt::format("the first value of '{}' depends on itself", name->text));
        return first;
    }

    const ir::Variable* assignable(const Token& name) {
        const Scope::Meaning meaning = scope_.find(name.text);
        const auto* variable = std::get_if<const ir::Variable*>(&meaning);
        if (variable == nullptr)
            fail(name.location, fmt::format("no ghost variable named '{}'", name.text),
                 fmt::format("declare it first: 'ghost int {} = ...;'", name.text));
        if (!(*variable)->is_ghost)
            fail_with_note(
                name.location,
                fmt::format("ghost code cannot change '{}', which is no ghost variable", name.text),
                (*variable)->location, "it is declared here");
        return *variable;
    }

    // assignment = name ("=" | "+=" | ...) expression | name ("++" | "--") | ("++" | "--") name
    Assignment assignment() {
        const size_t start = cursor_.position();
        const Token* prefix = cursor_.at_identifier() ? nullptr : &cursor_.next();
        const ir::Variable* variable = assignable(cursor_.expect_identifier("a ghost variable"));
        const Token& symbol = prefix != nullptr ? *prefix : cursor_.next();
        if (symbol.text == "=")
            return assigned_value(variable);
        const ir::Expr amount = is_one_of(symbol.text, {"++", "--"}) ? context_.typing.exact(1)
                                                                     : parser_.value(parser_.expression());
        const ir::Expr updated =
            context_.typing.binary(*update_by(symbol), value_of(variable), amount, symbol.location);
        return assign(variable, updated, cursor_.since(start));
    }

    const ir::Function& lemma_named(const Token& name) {
        const auto found = context_.definitions.find(name.text);
        if (found != context_.definitions.end()) {
            if (std::holds_alternative<std::monostate>(found->second.entity))
                throw UsesBrokenDefinition();
            if (auto* const* lemma = std::get_if<ir::Function*>(&found->second.entity))
                return **lemma;
            fail_with_note(name.location, fmt::format("'{}' is not a lemma", name.text),
                           found->second.location, "it is declared here");
        }
        if (std::holds_alternative<const ir::Function*>(scope_.find(name.text)))
            fail(name.location, fmt::format("ghost code cannot call the C function '{}'", name.text));
        std::vector<std::string> known;
        for (const auto& [other, definition] : context_.definitions)
            if (std::holds_alternative<ir::Function*>(definition.entity))
                known.push_back(other);
        fail_suggesting(name.location, fmt::format("no lemma named '{}'", name.text),
                        closest(name.text, known));
    }

    // use = name arguments
    Statement::Use use() {
        const Token& name = cursor_.next();
        Statement::Use use{&lemma_named(name)};
        const std::vector<const ir::Variable*>& parameters = use.lemma->contract.parameters;
        const std::vector<Term> terms = parser_.arguments();
        const std::vector<ir::Expr> values = parser_.pass(name, terms, parameters);
        for (size_t i = 0; i < values.size(); ++i)
            use.arguments.push_back(assign_to_temporary(parameters[i]->type, values[i], terms[i]));
        return use;
    }

    Context& context_;
    Reader& reader_;
    GhostScope scope_;
    Scope& entry_scope_;
    Parser parser_;
    Cursor& cursor_ = parser_.cursor();
    GhostCode code_;
};

} // namespace

GhostCode read_ghost_code(Context& context, Reader& reader, const RawClause& clause, Scope& scope,
                          Scope& entry_scope) {
    return GhostParser(context, reader, clause, scope, entry_scope).read_statement(clause);
}

std::optional<Lemma> read_lemma(Context& context, Reader& reader, const RawClause& clause, Scope& scope) {
    const Context::Definition* definition = definition_by(context, clause);
    auto* const* lemma = definition != nullptr ? std::get_if<ir::Function*>(&definition->entity) : nullptr;
    if (lemma == nullptr)
        return std::nullopt;
    GhostScope parameters(scope, (*lemma)->contract.parameters);
    return Lemma{*lemma, GhostParser(context, reader, clause, parameters, parameters).read_lemma(**lemma),
                 clause.tokens.back().location};
}

} // namespace gradus::frontend::annotation
