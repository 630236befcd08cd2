#include "frontend/heyvl/parser.h"
#include "frontend/heyvl/typing.h"
#include "ir/counted.h"
#include "ir/heyvl/build.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::heyvl {

// block = "{" (statement | ";")* "}"
SharedBlock Parser::block() {
    const Scope scope(*this);
    Block statements;
    for (expect("{"); !accept("}");)
        if (!accept(";"))
            statement(statements);
    return share(std::move(statements));
}

void Parser::statement(Block& into) {
    const Nesting nesting(*this);
    const Token& first = peek();
    if (first.is("{")) {
        const SharedBlock inner = block();
        into.insert(into.end(), inner->begin(), inner->end());
    } else if (accept("@")) {
        annotated(into);
    } else if (accept("label")) {
        expect_name();
    } else if (first.is("while")) {
        fail(first.location, "a loop needs a proof rule, such as '@invariant(...)'");
    } else if (first.is("if")) {
        into.push_back(branch());
    } else if (first.is("var")) {
        into.push_back(local_variable());
    } else if (first.kind == Token::Kind::Name) {
        Variables assigned;
        if (!peek(1).is("(")) {
            assigned = targets();
            expect("=");
        }
        into.push_back(right_side(first.location, [&] { return assigned; }));
    } else if (std::optional<Statement> simple = keyword_statement()) {
        into.push_back(std::move(*simple));
    } else {
        fail_expecting("a statement");
    }
}

// annotated = ("slice_verify" | "slice_error" | ("success_msg" | "error_msg") "(" string ")") statement |
// loop
void Parser::annotated(Block& into) {
    const Token& name = expect_name();
    std::string_view message;
    if (name.text == "success_msg" || name.text == "error_msg") {
        expect("(");
        if (peek().kind != Token::Kind::String)
            fail_expecting("a string");
        message = take().text;
        expect(")");
    } else if (name.text != "slice_verify" && name.text != "slice_error") {
        into.push_back(loop(name));
        return;
    } else if (accept("(")) {
        expect(")");
    }
    size_t first = into.size();
    statement(into);
    for (; name.text == "error_msg" && first < into.size(); ++first)
        into[first].error_message = message.substr(1, message.size() - 2);
}

// loop = rule arguments "while" expression block
Statement Parser::loop(const Token& name) {
    const auto rule = std::ranges::find(rules_, name.text, &RuleSyntax::name);
    if (rule == rules_.end())
        fail(name.location, fmt::format("'@{}' is no annotation of a statement", name.text));
    Statement::Loop node{*rule};
    {
        const Scope scope(*this);
        const std::vector<RuleSyntax::Argument>& kinds = node.rule->arguments;
        const auto miscounted = [&] {
            fail(name.location, fmt::format("'@{}' takes {}", name.text, counted(kinds.size(), "argument")));
        };
        parenthesised([&] {
            if (node.arguments.size() == kinds.size())
                miscounted();
            node.arguments.push_back(rule_argument(kinds[node.arguments.size()]));
        });
        if (node.arguments.size() != kinds.size())
            miscounted();
    }
    if (node.rule->objection != nullptr)
        if (const std::string_view objection = node.rule->objection(node.arguments); !objection.empty())
            fail(name.location, std::string(objection));
    expect("while");
    node.guard = expression(Type::Bool);
    node.body = block();
    return {std::move(node), name.location};
}

Expr Parser::rule_argument(RuleSyntax::Argument kind) {
    using enum RuleSyntax::Argument;
    if (kind == Index || kind == Parameter)
        return read(declare_variable(expect_name(), kind == Index ? Type::UInt : Type::UReal));
    if (kind != Count && kind != Literal)
        return expression(kind == Condition ? Type::Bool : kind == Finite ? Type::UReal : Type::EUReal);
    const Expr literal = expression();
    require_literal(*literal, kind == Count);
    return widen(literal, Type::EUReal);
}

// branch = "if" (expression | "⊓" | "⊔" | "+" | "⊕") block "else" block
Statement Parser::branch() {
    const Location location = take().location;
    const std::optional<Op> choice = accept("⊓")                  ? std::optional(Op::Min)
                                     : accept("⊔")                ? std::optional(Op::Max)
                                     : accept("+") || accept("⊕") ? std::optional(Op::Add)
                                                                  : std::nullopt;
    const Expr condition = choice ? nullptr : expression(Type::Bool);
    const SharedBlock first = block();
    expect("else");
    const SharedBlock second = block();
    if (choice)
        return {Statement::Choice{*choice, first, second}, location};
    return {Statement::If{condition, first, second}, location};
}

// local_variable = "var" name ":" type ("=" right_side)?
Statement Parser::local_variable() {
    take();
    const Token& name = expect_name();
    expect(":");
    const Type declared = type();
    const auto declare_target = [&] { return Variables{declare_variable(name, declared, true)}; };
    if (accept("="))
        return right_side(name.location, declare_target);
    return {Statement::Havoc{side_, declare_target()}, name.location};
}

// targets = name ("," name)*
Variables Parser::targets() {
    Variables variables;
    do {
        const Token& name = expect_name();
        variables.push_back(find_variable(name));
        if (!variables.back()->is_assignable)
            fail(name.location, fmt::format("the input '{}' cannot be changed", name.text));
    } while (accept(","));
    return variables;
}

// right_side = (procedure | distribution) arguments | expression
Statement Parser::right_side(const Location& location, const std::function<Variables()>& declare_target) {
    const Token& name = peek();
    const bool is_call = name.kind == Token::Kind::Name && peek(1).is("(");
    const Meaning* meaning = is_call ? find(name) : nullptr;
    if (is_call && meaning == nullptr && is_distribution(name.text)) {
        take();
        std::vector<Expr> given = arguments();
        return {typed_draw(name, declare_target(), std::move(given)), name.location};
    }
    if (const auto* found = std::get_if<const Procedure*>(meaning)) {
        Statement::Call call{.callee = *found};
        take();
        call.arguments = typed_arguments(name, arguments(), call.callee->inputs);
        call.targets = declare_target();
        std::vector<Type> results;
        std::ranges::transform(call.callee->outputs, std::back_inserter(results), &Variable::type);
        check_targets(name, call.targets, results);
        if (std::set(call.targets.begin(), call.targets.end()).size() < results.size())
            fail(location, "a call cannot assign one variable twice");
        return {std::move(call), name.location};
    }
    const Expr value = expression();
    const Variables assigned = declare_target();
    if (assigned.size() != 1)
        fail(location, assigned.empty() ? "only a call of a procedure can stand alone"
                                        : "only a call of a procedure can assign several variables");
    return {Statement::Assign{assigned[0], convert(value, assigned[0]->type)}, location};
}

std::optional<Statement> Parser::keyword_statement() {
    static const std::map<std::string_view, std::pair<Op, const char*>> with_operand = {
        {"assert", {Op::Min, "the assertion"}},
        {"coassert", {Op::Max, "the assertion"}},
        {"assume", {Op::Implies, "the assumption"}},
        {"coassume", {Op::CoImplies, "the assumption"}},
        {"compare", {Op::Compare, "the comparison"}},
        {"cocompare", {Op::CoCompare, "the comparison"}},
        {"tick", {Op::Add, "the reward"}},
        {"reward", {Op::Add, "the reward"}},
        {"weigh", {Op::Multiply, "the weight"}}};
    const Token& keyword = peek();
    const Location location = keyword.location;
    if (const auto found = with_operand.find(keyword.text); found != with_operand.end()) {
        take();
        const auto [combine, role] = found->second;
        return Statement{Statement::Combine{combine, expression(Type::EUReal), role}, location};
    }
    const Side side = keyword.text.starts_with("co") ? Side::Upper : Side::Lower;
    if (accept("havoc") || accept("cohavoc"))
        return Statement{Statement::Havoc{side, targets()}, location};
    if (accept("negate") || accept("conegate"))
        return Statement{Statement::Negate{side}, location};
    if (accept("validate"))
        return Statement{Statement::Combine{Op::Compare, operation(Op::Infinity)}, location};
    if (accept("covalidate"))
        return Statement{Statement::Combine{Op::CoCompare, number(0, Type::EUReal)}, location};
    return std::nullopt;
}

} // namespace gradus::heyvl
