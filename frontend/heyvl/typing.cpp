#include "frontend/heyvl/typing.h"

#include "frontend/heyvl/error.h"
#include "ir/counted.h"
#include "ir/heyvl/build.h"

#include <fmt/core.h>

#include <map>

namespace gradus::heyvl {
namespace {

enum class Operands { Numbers, Integers, Fractions, Truths, Lattice, Any };

struct BinaryRule {
    Op op;
    Operands operands;
    bool is_swapped = false, is_negated = false;
};

const std::map<std::string_view, BinaryRule> binary_rules = {
    {"+", {Op::Add, Operands::Numbers}},
    {"-", {Op::Subtract, Operands::Numbers}},
    {"*", {Op::Multiply, Operands::Numbers}},
    {"/", {Op::Divide, Operands::Fractions}},
    {"%", {Op::Modulo, Operands::Integers}},
    {"⊓", {Op::Min, Operands::Numbers}},
    {"⊔", {Op::Max, Operands::Numbers}},
    {"<", {Op::Less, Operands::Numbers}},
    {"<=", {Op::AtMost, Operands::Numbers}},
    {">", {Op::Less, Operands::Numbers, true}},
    {">=", {Op::AtMost, Operands::Numbers, true}},
    {"==", {Op::Equal, Operands::Any}},
    {"!=", {Op::Equal, Operands::Any, false, true}},
    {"&&", {Op::Min, Operands::Truths}},
    {"||", {Op::Max, Operands::Truths}},
    {"→", {Op::Implies, Operands::Lattice}},
    {"←", {Op::CoImplies, Operands::Lattice}},
    {"↘", {Op::Compare, Operands::Lattice}},
    {"↖", {Op::CoCompare, Operands::Lattice}},
};

bool is_lattice(const Type& type) {
    return type == Type::Bool || type == Type::EUReal;
}

std::optional<Type> common_type(Operands operands, const Type& left, const Type& right) {
    const auto first_that_fits = [&](std::initializer_list<Type> types) -> std::optional<Type> {
        for (const Type& type : types)
            if (left.widens_to(type) && right.widens_to(type))
                return type;
        return std::nullopt;
    };
    switch (operands) {
    case Operands::Numbers:
        return left.is_number() ? first_that_fits({left, right}) : std::nullopt;
    case Operands::Integers:
        return first_that_fits({Type::UInt, Type::Int});
    case Operands::Fractions:
        return first_that_fits({Type::UReal, Type::Real});
    case Operands::Truths:
        return first_that_fits({Type::Bool});
    case Operands::Lattice:
        return left == right && is_lattice(left) ? std::optional(left) : std::nullopt;
    case Operands::Any:
        return first_that_fits({left, right});
    }
    return std::nullopt;
}

void unify(const Token& symbol, Operands operands, Expr& left, Expr& right) {
    const std::optional<Type> type = common_type(operands, left->type, right->type);
    if (!type)
        fail(symbol.location, fmt::format("'{}' cannot combine {} with {}", symbol.text,
                                          to_string(left->type), to_string(right->type)));
    left = widen(left, *type);
    right = widen(right, *type);
}

void require_count(const Token& callee, size_t given, size_t wanted, std::string_view verb = "takes",
                   std::string_view noun = "argument") {
    if (given != wanted)
        fail(callee.location,
             fmt::format("'{}' {} {}, not {}", callee.text, verb, counted(wanted, std::string(noun)), given));
}

} // namespace

Expr convert(Expr operand, Type type) {
    if (!operand->type.widens_to(type))
        fail(operand->location,
             fmt::format("expected {}, but this is {}", to_string(type), to_string(operand->type)));
    return widen(std::move(operand), type);
}

Expr typed_numeral(const Token& token) {
    std::string fraction(token.text);
    const size_t point = fraction.find('.');
    if (point != std::string::npos)
        fraction.erase(point, 1).append("/1").append(token.text.size() - point - 1, '0');
    Rational value(fraction, 10);
    value.canonicalize();
    return number(value, point == std::string::npos ? Type::UInt : Type::UReal, token.location);
}

Expr typed_prefix(const Token& symbol, Expr operand) {
    if (symbol.is("?") || symbol.is("["))
        return operation(symbol.is("?") ? Op::Embed : Op::Iverson, {convert(std::move(operand), Type::Bool)},
                         symbol.location);
    if (!is_lattice(operand->type))
        fail(symbol.location,
             fmt::format("'{}' takes Bool or EUReal, not {}", symbol.text, to_string(operand->type)));
    return operation(symbol.is("!") ? Op::Not : Op::CoNot, {std::move(operand)}, symbol.location);
}

Expr typed_binary(const Token& symbol, Expr left, Expr right) {
    const BinaryRule& rule = binary_rules.at(symbol.text);
    const Location start = left->location;
    unify(symbol, rule.operands, left, right);
    if (rule.is_swapped)
        std::swap(left, right);
    const Expr result = operation(rule.op, {std::move(left), std::move(right)}, start);
    return rule.is_negated ? operation(Op::Not, {result}) : result;
}

Expr typed_ite(const Token& keyword, std::vector<Expr> arguments) {
    require_count(keyword, arguments.size(), 3);
    arguments[0] = convert(arguments[0], Type::Bool);
    unify(keyword, Operands::Any, arguments[1], arguments[2]);
    return operation(Op::Ite, std::move(arguments), keyword.location);
}

Expr typed_built_in(const Token& name, std::vector<Expr> arguments) {
    if (name.text == "div") {
        require_count(name, arguments.size(), 2);
        unify(name, Operands::Integers, arguments[0], arguments[1]);
        return operation(Op::Quotient, std::move(arguments), name.location);
    }
    if (name.text == "nonneg") {
        require_count(name, arguments.size(), 1);
        const bool is_whole = arguments[0]->type.widens_to(Type::Int);
        const Expr operand = convert(arguments[0], is_whole ? Type::Int : Type::Real);
        return widen(operation(Op::Max, {operand, number(0, operand->type)}, name.location),
                     is_whole ? Type::UInt : Type::UReal);
    }
    static const std::map<std::string_view, std::pair<Op, size_t>> operations = {
        {"len", {Op::Length, 1}}, {"select", {Op::Select, 2}}, {"store", {Op::Store, 3}}};
    const auto found = operations.find(name.text);
    if (found == operations.end())
        return nullptr;
    const auto [op, count] = found->second;
    require_count(name, arguments.size(), count);
    const Type list = arguments[0]->type;
    if (!list.is_list())
        fail(arguments[0]->location, fmt::format("expected a list, but this is {}", to_string(list)));
    if (count > 1)
        arguments[1] = convert(arguments[1], Type::UInt);
    if (count > 2)
        arguments[2] = convert(arguments[2], list.element());
    return operation(op, std::move(arguments), name.location);
}

std::vector<Expr> typed_arguments(const Token& callee, std::vector<Expr> arguments,
                                  const Variables& parameters) {
    require_count(callee, arguments.size(), parameters.size());
    for (size_t i = 0; i < arguments.size(); ++i)
        arguments[i] = convert(arguments[i], parameters[i]->type);
    return arguments;
}

void check_targets(const Token& callee, const Variables& targets, const std::vector<Type>& results) {
    require_count(callee, targets.size(), results.size(), "gives", "result");
    for (size_t i = 0; i < targets.size(); ++i)
        if (targets[i]->type != results[i])
            fail(callee.location,
                 fmt::format("'{}' gives {}, but '{}' is {}", callee.text, to_string(results[i]),
                             targets[i]->name, to_string(targets[i]->type)));
}

const Rational& require_literal(const Expression& expression, bool is_integer) {
    const Rational* value = expression.literal();
    if (value == nullptr || (is_integer && expression.type != Type::UInt))
        fail(expression.location, is_integer ? "expected an integer literal" : "expected a numeric literal");
    return *value;
}

bool is_distribution(std::string_view name) {
    return name == "flip" || name == "ber" || name == "unif" || name == "binom" || name == "hyper";
}

Statement::Draw typed_draw(const Token& name, const Variables& targets, std::vector<Expr> arguments) {
    using Law = Statement::Draw::Law;
    const bool is_coin = name.text == "flip" || name.text == "ber";
    check_targets(name, targets, {is_coin ? Type::Bool : Type::UInt});
    if (name.text == "flip") {
        require_count(name, arguments.size(), 1);
        return {targets[0], Law::Flip, {convert(arguments[0], Type::UReal)}};
    }
    require_count(name, arguments.size(), name.text == "ber" || name.text == "unif" ? 2 : 3);
    std::vector<Rational> values;
    values.reserve(arguments.size());
    for (const Expr& argument : arguments)
        values.push_back(require_literal(*argument, true));
    const auto require = [&](bool holds, const char* otherwise) {
        if (!holds)
            fail(name.location, otherwise);
    };
    if (name.text == "unif") {
        require(values[0] <= values[1], "this range is empty");
        return {targets[0], Law::Uniform, std::move(arguments)};
    }
    if (name.text == "hyper") {
        require(values[1] <= values[0] && values[2] <= values[0],
                "neither the successes nor the draws can exceed the population");
        return {targets[0], Law::Hypergeometric, std::move(arguments)};
    }
    const Rational odds = values.back() + values[values.size() - 2];
    require(odds > 0, "the odds cannot both be 0");
    if (name.text == "binom")
        return {targets[0], Law::Binomial, std::move(arguments)};
    return {targets[0], Law::Flip, {number(values[0] / odds, Type::UReal, name.location)}};
}

} // namespace gradus::heyvl
