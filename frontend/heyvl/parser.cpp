// Tokens, scopes and types.
#include "frontend/heyvl/parser.h"

#include "frontend/heyvl/reader.h"

#include <fmt/core.h>

namespace gradus::heyvl {
namespace {

/// Every later pass recurses as deeply. Each operator of a chain counts as a level.
constexpr size_t max_nesting = 50'000;

} // namespace

Parser::Scope::Scope(Parser& parser) : parser_(parser), outer_names_(parser.declared_.size()) {
    ++parser_.scope_;
}

Parser::Scope::~Scope() {
    for (; parser_.declared_.size() > outer_names_; parser_.declared_.pop_back())
        parser_.bindings_.find(parser_.declared_.back())->second.pop_back();
    --parser_.scope_;
}

void Parser::Nesting::deepen() {
    if (++parser_.depth_ > max_nesting)
        fail(parser_.peek().location, fmt::format("this is nested more than {} levels deep", max_nesting));
}

const Token& Parser::peek(size_t ahead) const {
    return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
}

const Token& Parser::take() {
    const Token& token = peek();
    ++position_;
    return token;
}

bool Parser::accept(std::string_view symbol) {
    const bool is_next = peek().is(symbol);
    position_ += is_next ? 1 : 0;
    return is_next;
}

const Token& Parser::expect(std::string_view symbol) {
    if (!peek().is(symbol))
        fail_expecting(fmt::format("'{}'", symbol));
    return take();
}

const Token& Parser::expect_name() {
    if (peek().kind != Token::Kind::Name)
        fail_expecting("a name");
    return take();
}

void Parser::fail_expecting(std::string_view what) const {
    fail(peek().location, peek().kind == Token::Kind::End
                              ? fmt::format("expected {}, but the file ends", what)
                              : fmt::format("expected {}, not '{:.40}'", what, peek().text));
}

void Parser::parenthesised(const std::function<void()>& item) {
    expect("(");
    while (!peek().is(")")) {
        item();
        if (!accept(","))
            break;
    }
    expect(")");
}

void Parser::declare(std::string_view name, const Location& location, Meaning meaning) {
    std::vector<Binding>& bindings = bindings_[name];
    if (!bindings.empty() && bindings.back().scope == scope_)
        fail(location, fmt::format("'{}' is already declared in this scope", name));
    bindings.push_back({meaning, scope_});
    declared_.push_back(name);
}

const Variable* Parser::declare_variable(const Token& name, Type type, bool is_assignable) {
    const Variable* variable = &program_.variables.emplace_back(
        Variable{std::string(name.text), type, program_.variables.size(), is_assignable});
    declare(name.text, name.location, variable);
    return variable;
}

void Parser::bring_into_scope(const Variables& variables) {
    for (const Variable* variable : variables)
        declare(variable->name, {}, variable);
}

const Parser::Meaning* Parser::find(const Token& name) const {
    const auto found = bindings_.find(name.text);
    return found == bindings_.end() || found->second.empty() ? nullptr : &found->second.back().meaning;
}

const Variable* Parser::find_variable(const Token& name) {
    const Meaning* meaning = find(name);
    if (meaning == nullptr)
        fail(name.location, fmt::format("'{}' is not declared here", name.text));
    if (!std::holds_alternative<const Variable*>(*meaning))
        fail(name.location, fmt::format("'{}' is not a variable", name.text));
    return std::get<const Variable*>(*meaning);
}

// type = "[]"* name
Type Parser::type() {
    static const std::map<std::string_view, Type::Base> built_in = {
        {"Bool", Type::Bool},   {"UInt", Type::UInt}, {"Uint", Type::UInt},     {"Int", Type::Int},
        {"UReal", Type::UReal}, {"Real", Type::Real}, {"EUReal", Type::EUReal}, {"Realplus", Type::EUReal}};
    Type result;
    for (Nesting nesting(*this); accept("[]"); nesting.deepen())
        ++result.list_depth;
    const Token& name = expect_name();
    if (const auto domain = domains_.find(name.text); domain != domains_.end()) {
        result.base = Type::Opaque;
        result.domain = domain->second;
    } else if (const auto base = built_in.find(name.text); base != built_in.end()) {
        result.base = base->second;
    } else {
        fail(name.location, fmt::format("'{}' is not a type", name.text));
    }
    return result;
}

std::unique_ptr<Program> read_program(const ir::SourceFile& file, std::span<const RuleSyntax* const> rules,
                                      ir::Diagnostics& diagnostics) try {
    auto program = std::make_unique<Program>();
    Parser(tokenise(file), rules, *program).read_file();
    check_calls(*program);
    return program;
} catch (const ir::ReadError& error) {
    diagnostics.push_back({.id = "heyvl", .location = error.location, .message = error.message});
    return nullptr;
}

} // namespace gradus::heyvl
