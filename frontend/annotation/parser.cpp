// C's expressions, and the connectives of formulas.
#include "frontend/annotation/parser.h"

#include "frontend/annotation/literal.h"
#include "frontend/annotation/spelling.h"
#include "ir/overloaded.h"
#include "ir/print.h"

#include <fmt/core.h>

namespace gradus::frontend::annotation {
namespace {

using ir::BinaryOp;
using ir::Expr;

unsigned tallest(const std::vector<Term>& terms) {
    return std::ranges::max_element(terms, {}, &Term::height)->height;
}

bool any_owns(const std::vector<Term>& terms) {
    return std::ranges::any_of(terms, &Term::owns);
}

Expr joined(BinaryOp op, const std::vector<Expr>& operands, Typing& typing) {
    return balanced(operands, [&](const Expr& a, const Expr& b) { return typing.binary(op, a, b, {}); });
}

} // namespace

ir::Variable* Parser::new_variable(const std::string& name, ir::Location location, const ir::Type* type) {
    std::deque<ir::Variable>& variables = context_.module.variables;
    return &variables.emplace_back(ir::Variable{.name = fmt::format("{}__{}", name, variables.size()),
                                                .source_name = name,
                                                .type = type,
                                                .location = location});
}

Term Parser::finish(Term::Node node, size_t start, unsigned tallest) {
    if (tallest > nesting_limit)
        fail_too_deep(cursor_.since(start).back().location);
    const bool owns = match(
        node, [](const ir::Part&) { return true; }, [](const Term::Each&) { return true; },
        [](const Term::Conjunction& all) { return any_owns(all.operands); },
        [](const Term::Alternative& choice) { return any_owns(choice.arms); },
        [](const auto&) { return false; });
    return {std::move(node), cursor_.since(start), tallest + 1, owns};
}

Expr Parser::value(const Term& term) {
    return match(
        term.node, [](const Expr& expression) { return expression; },
        [&](const ir::PlacePtr& place) { return typing_.read(place, where(term)); },
        [&](const Term::Conjunction& all) {
            std::vector<Expr> operands;
            operands.reserve(all.operands.size());
            for (const Term& operand : all.operands)
                operands.push_back(condition(operand));
            return joined(BinaryOp::And, operands, typing_);
        },
        [&](const Term::Alternative& choice) {
            if (choice.arms.size() == 1)
                return typing_.binary(BinaryOp::Implies, choice.condition, condition(choice.arms[0]), {});
            const Expr if_true = value(choice.arms[0]);
            return typing_.conditional(choice.condition, if_true, value(choice.arms[1]), where(term));
        },
        [&](const ir::Region::Range&) -> Expr {
            fail(where(term), "a range may stand only in 'acc' or 'readable'");
        },
        [&](const Term::Unknown&) -> Expr {
            fail(where(term), "'?' may stand only as a top-level conjunct", "begin the clause with '? &&'");
        },
        [&](const auto&) -> Expr {
            fail(where(term),
                 fmt::format("'{}' is a claim of ownership or a predicate, not a value",
                             context_.excerpts.text(term.span)),
                 "it may stand only under '&&' and '\\forall', after '==>', or in an arm of '?:'");
        });
}

Expr Parser::condition(const Term& term) {
    Expr result = value(term);
    if (!result->type->is_scalar())
        fail(where(term), fmt::format("a value of type {} is neither true nor false", quoted(*result->type)));
    return result;
}

Expr Parser::integer(const Term& term, std::string_view what) {
    Expr result = value(term);
    if (!result->type->is_integral())
        fail(where(term), fmt::format("{} must be an integer, not {}", what, quoted(*result->type)));
    return result;
}

ir::PlacePtr Parser::place(const Term& term, std::string_view user) {
    if (const auto* place = std::get_if<ir::PlacePtr>(&term.node))
        return *place;
    fail(where(term),
         fmt::format("'{}' needs an lvalue, which '{}' is not", user, context_.excerpts.text(term.span)));
}

// expression = "?" "&&" expression | conditional ["==>" expression]
Term Parser::expression() {
    const size_t start = cursor_.position();
    if (cursor_.at("?") && cursor_.at("&&", 1)) {
        const Cursor::Level level(cursor_);
        std::vector<Term> operands;
        operands.push_back(primary());
        cursor_.next();
        operands.push_back(expression());
        const unsigned height = tallest(operands);
        return finish(Term::Conjunction{std::move(operands)}, start, height);
    }
    Term test = conditional();
    if (!cursor_.accept("==>"))
        return test;
    const Cursor::Level level(cursor_);
    std::vector<Term> arms;
    arms.push_back(expression());
    return alternative(start, test, std::move(arms));
}

// conditional = binary ["?" expression ":" conditional]
Term Parser::conditional() {
    const size_t start = cursor_.position();
    Term test = binary(ir::Precedence::Or);
    if (!cursor_.accept("?"))
        return test;
    const Cursor::Level level(cursor_);
    std::vector<Term> arms;
    arms.push_back(expression());
    cursor_.expect(":");
    arms.push_back(conditional());
    return alternative(start, test, std::move(arms));
}

Term Parser::alternative(size_t start, const Term& test, std::vector<Term> arms) {
    if (test.owns && std::holds_alternative<Term::Conjunction>(test.node))
        fail(where(test), "a condition cannot own anything, and all of this is the condition",
             arms.size() == 1 ? "'&&' binds more tightly than '==>'; add parentheses: 'A && (c ==> F)'"
                              : "'&&' binds more tightly than '?:'; add parentheses: 'A && (c ? F : G)'");
    const unsigned height = std::max(test.height, tallest(arms));
    Expr checked = condition(test);
    return finish(Term::Alternative{std::move(checked), test.span, std::move(arms)}, start, height);
}

// binary = unary {operator unary}, with C's precedence
Term Parser::binary(ir::Precedence loosest) {
    const size_t start = cursor_.position();
    Term left = unary();
    for (;;) {
        const std::optional<BinaryOp> op = ir::binary_operator_spelled(cursor_.peek().text);
        if (!op || precedence_of(*op) < loosest)
            return left;
        if (*op == BinaryOp::And || *op == BinaryOp::Or) {
            left = chain(start, std::move(left), *op);
            continue;
        }
        const Token& symbol = cursor_.next();
        const Expr first = value(left);
        const Term right = binary(tighter(precedence_of(*op)));
        left = finish(typing_.binary(*op, first, value(right), symbol.location), start,
                      std::max(left.height, right.height));
    }
}

Term Parser::chain(size_t start, Term first, BinaryOp op) {
    std::vector<Term> operands;
    operands.push_back(std::move(first));
    while (cursor_.accept(to_string(op)))
        operands.push_back(binary(tighter(precedence_of(op))));
    const unsigned height = tallest(operands);
    if (op == BinaryOp::And)
        return finish(Term::Conjunction{std::move(operands)}, start, height);
    std::vector<Expr> values;
    values.reserve(operands.size());
    for (const Term& operand : operands)
        values.push_back(condition(operand));
    return finish(joined(BinaryOp::Or, values, typing_), start, height);
}

// unary = ("+" | "-" | "~" | "!" | "*" | "&" | "(" type_name ")") unary | size_query | postfix
Term Parser::unary() {
    while (cursor_.at("__extension__"))
        cursor_.next();
    const size_t start = cursor_.position();
    const Token& first = cursor_.peek();
    if (is_one_of(first.text, {"+", "-", "~", "!", "*", "&"}))
        return prefixed(start);
    if (is_one_of(first.text, {"sizeof", "_Alignof", "__alignof__", "__alignof"}) ||
        (first.text == "alignof" && cursor_.at("(", 1) && at_type(2)))
        return size_query();
    if (first.text != "(" || !at_type(1))
        return postfix();

    const Cursor::Level level(cursor_);
    cursor_.next();
    const ir::Type* type = type_name();
    cursor_.expect(")");
    const Term operand = unary();
    return finish(Typing::cast(type, value(operand), first.location), start, operand.height);
}

Term Parser::prefixed(size_t start) {
    const Cursor::Level level(cursor_);
    const Token& symbol = cursor_.next();
    const Term operand = unary();
    const auto done = [&](Term::Node node) { return finish(std::move(node), start, operand.height); };
    if (symbol.text == "&") {
        const auto* function = std::get_if<Expr>(&operand.node);
        if (function != nullptr && std::holds_alternative<ir::Expression::FunctionAddress>((*function)->node))
            return done(*function);
        return done(typing_.address(place(operand, "&"), symbol.location));
    }
    const Expr inner = value(operand);
    if (symbol.text == "*")
        return done(Typing::pointee(inner, symbol.location));
    if (symbol.text == "+") {
        if (inner->type->is_pointer() || !inner->type->is_scalar())
            fail(symbol.location, fmt::format("invalid operand to '+' ({})", quoted(*inner->type)));
        return done(inner);
    }
    const ir::UnaryOp op = symbol.text == "-"   ? ir::UnaryOp::Negate
                           : symbol.text == "~" ? ir::UnaryOp::Complement
                                                : ir::UnaryOp::Not;
    return done(typing_.unary(op, inner, symbol.location));
}

// size_query = ("sizeof" | "_Alignof") ("(" type_name ")" | unary)
Term Parser::size_query() {
    const Cursor::Level level(cursor_);
    const size_t start = cursor_.position();
    const Token& keyword = cursor_.next();
    const ir::Type* type = type_or_type_of_operand();
    if (type->size == 0)
        fail(keyword.location,
             fmt::format("'{}' of {}, whose size is not known", keyword.text, quoted(*type)),
             type->kind == ir::Type::Kind::Exact ? "arithmetic in a formula is unbounded; cast it" : "");
    const uint64_t answer = keyword.text == "sizeof" ? type->size : type->alignment;
    return finish(make_expr(typing_.types().integer(64, false), ir::Expression::Constant{answer}), start);
}

// postfix = primary {"[" subscript "]" | "." name | "->" name}
Term Parser::postfix() {
    const size_t start = cursor_.position();
    Term term = primary();
    for (;;) {
        const Token& symbol = cursor_.peek();
        if (symbol.text == "[") {
            term = subscript(start, term);
        } else if (symbol.text == "." || symbol.text == "->") {
            cursor_.next();
            ir::PlacePtr record =
                symbol.text == "." ? place(term, ".") : Typing::pointee(value(term), symbol.location);
            const Token& field = cursor_.expect_identifier("the name of a member");
            term = finish(Typing::member(std::move(record), field.text, field.location), start, term.height);
        } else if (symbol.text == "(") {
            fail(symbol.location, "an annotation can call only a 'predicate' or a 'function', by its name");
        } else {
            return term;
        }
    }
}

// subscript = expression [".." expression]
Term Parser::subscript(size_t start, const Term& base) {
    const Cursor::Level level(cursor_);
    const ir::Location bracket = cursor_.next().location;
    const Term index = expression();
    const std::optional<Term> high = cursor_.accept("..") ? std::optional(expression()) : std::nullopt;
    cursor_.expect("]");
    const unsigned height = std::max({base.height, index.height, high ? high->height : 0});

    const auto* array = std::get_if<ir::PlacePtr>(&base.node);
    if (!high && array != nullptr && (*array)->type->kind == ir::Type::Kind::Array)
        return finish(
            make_place((*array)->type->element, ir::Place::Element{*array, integer(index, "an index")}),
            start, height);

    const Expr pointer = value(base);
    if (!pointer->type->is_pointer() && (high || !value(index)->type->is_pointer()))
        fail(bracket, fmt::format("'{}' has type {}, which is not an array or a pointer",
                                  context_.excerpts.text(base.span), quoted(*pointer->type)));
    const Expr offset = pointer->type->is_pointer() ? integer(index, "an index") : value(index);
    const Expr element = typing_.binary(BinaryOp::Add, pointer, offset, bracket);
    if (high)
        return finish(ir::Region::Range{pointer, offset, integer(*high, "the end of a range")}, start,
                      height);
    return finish(Typing::pointee(element, bracket), start, height);
}

// primary = literal | name | call | "(" expression ")" | "?" | backslash_form | unfolding | offset_query
Term Parser::primary() {
    const size_t start = cursor_.position();
    switch (cursor_.peek().kind) {
    case Token::Kind::Number:
        return finish(number_literal(cursor_.next(), typing_), start);
    case Token::Kind::Character:
        return finish(character_literal(cursor_.next(), typing_), start);
    case Token::Kind::String:
        while (cursor_.peek().kind == Token::Kind::String)
            cursor_.next();
        return finish(
            place_of(&context_.module.variables.emplace_back(string_literal(cursor_.since(start), typing_))),
            start);
    case Token::Kind::Backslash:
        return backslash_form();
    case Token::Kind::Identifier:
        if (cursor_.at("unfolding") && cursor_.at_identifier(1) && cursor_.at("(", 2))
            return unfolding();
        if (cursor_.at("__builtin_offsetof"))
            return offset_query();
        if (const auto size = special_float_size(cursor_.peek().text))
            return special_float(*size);
        return cursor_.at("(", 1) ? call() : name();
    case Token::Kind::Punctuator:
        break;
    }
    if (cursor_.accept("?"))
        return finish(Term::Unknown{}, start);
    if (!cursor_.at("("))
        cursor_.fail_expected("an expression");
    const Cursor::Level level(cursor_);
    cursor_.next();
    Term inner = expression();
    cursor_.expect(")");
    inner.span = cursor_.since(start);
    return inner;
}

// special_float = builtin "(" [empty_string] ")"
Term Parser::special_float(uint64_t size) {
    const size_t start = cursor_.position();
    std::string text = cursor_.next().text + "(";
    cursor_.expect("(");
    if (text.starts_with("__builtin_nan")) {
        cursor_.expect("\"\"");
        text += "\"\"";
    }
    cursor_.expect(")");
    return finish(make_expr(typing_.floating(size), ir::Expression::Verbatim{text + ")"}), start);
}

Scope::Meaning Parser::find(const std::string& name) {
    const auto bound = std::ranges::find(bound_.rbegin(), bound_.rend(), name, &ir::Variable::source_name);
    if (bound != bound_.rend())
        return *bound;
    Scope::Meaning meaning = setting_.scope->find(name);
    if (is_inside_old_ && std::holds_alternative<const ir::Variable*>(meaning))
        return setting_.entry_scope->find(name);
    return meaning;
}

Term Parser::name() {
    const size_t start = cursor_.position();
    const Token& token = cursor_.next();
    Term::Node node = match(
        find(token.text), [](const ir::Variable* variable) -> Term::Node { return place_of(variable); },
        [&](const ir::Function* function) -> Term::Node { return typing_.function_address(*function); },
        [&](const Scope::Enumerator& enumerator) -> Term::Node {
            const ir::Type* type = typing_.types().integer(32, true);
            if (enumerator.value < type->min() || enumerator.value > type->max())
                type = typing_.types().integer(64, enumerator.value < 0);
            return make_expr(type, ir::Expression::Constant{enumerator.value});
        },
        [&](const ir::Type*) -> Term::Node {
            fail(token.location, fmt::format("expected an expression, but '{}' is a type", token.text));
        },
        [&](std::monostate) -> Term::Node {
            if (token.text == "true" || token.text == "false")
                return typing_.truth(token.text == "true");
            if (token.text == "NULL" || token.text == "nullptr")
                return typing_.null_pointer();
            fail_undeclared(token);
        });
    return finish(std::move(node), start);
}

void Parser::fail_undeclared(const Token& name) {
    if (std::holds_alternative<const ir::Variable*>(setting_.scope->find(name.text)))
        fail(name.location,
             fmt::format("'\\old' cannot use the local '{}', which has no value on entry", name.text));
    if (is_type_keyword(name.text))
        fail(name.location, fmt::format("expected an expression, but '{}' starts a type", name.text));
    if (context_.definitions.contains(name.text))
        fail(end_of(name), fmt::format("expected '(' and the arguments of '{}'", name.text));
    std::vector<std::string> known = respellings(name.text);
    std::erase_if(known, [&](const std::string& word) { return find(word).index() == 0; });
    known.insert(known.end(), {"true", "false", "NULL"});
    if (setting_.result != nullptr)
        known.emplace_back("\\result");
    fail_suggesting(name.location, fmt::format("use of undeclared identifier '{}'", name.text),
                    closest(name.text, known));
}

} // namespace gradus::frontend::annotation
