#include "frontend/smtlib/operators.h"

#include "ir/counted.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::smtlib {
namespace {

constexpr size_t digit_limit = 10'000;
constexpr size_t bits_per_digit = 4;
constexpr size_t step_limit = 8'000'000;

[[noreturn]] void refuse_number(const Syntax& place) {
    place.refuse(fmt::format("this number has more than {} digits", digit_limit));
}

void expect_sorts(std::span<const Value> operands, Sort sort) {
    for (const Value& operand : operands)
        std::ignore = operand.of_sort(sort);
}

} // namespace

const Value& Value::of_sort(Sort wanted) const {
    if (sort != wanted)
        source->refuse(wanted == Sort::Int ? "expected an Int, but this is a Bool"
                                           : "expected a Bool, but this is an Int");
    return *this;
}

void refuse_quantifier(const Syntax& quantifier) {
    quantifier.refuse("a quantifier must act as a 'forall' of the whole clause: 'forall' in a conclusion, or "
                      "'exists' in a premise");
}

void expect_operands(const Syntax& name, size_t count, size_t least, size_t most) {
    if (count < least || count > most)
        name.refuse(fmt::format("'{}' takes {}{}, not {}", name.text, least == most ? "" : "at least ",
                                counted(least, "argument"), count));
}

void Operators::count_step(const Syntax& place) {
    if (++steps_ > step_limit)
        place.refuse(
            fmt::format("with its definitions expanded, the problem has more than {} parts", step_limit));
}

Value Operators::make(const Syntax& place, Op op, Sort sort, std::span<const Value> operands, Integer value,
                      size_t index) {
    count_step(place);
    Value made{.expression = script_.expressions.size(), .sort = sort, .source = &place};
    ir::constraints::Expression expression{op, {}, std::move(value), index};
    for (const Value& operand : operands) {
        expression.operands.push_back(operand.expression);
        made.depth = std::max(made.depth, operand.depth + 1);
        made.universal = made.universal != nullptr ? made.universal : operand.universal;
        made.existential = made.existential != nullptr ? made.existential : operand.existential;
    }
    if (made.depth > nesting_limit)
        place.refuse(fmt::format("with its names expanded, this nests more than {} deep", nesting_limit));
    if (op == Op::Not)
        std::swap(made.universal, made.existential);
    else if (op != Op::And && op != Op::Or && (made.universal != nullptr || made.existential != nullptr))
        refuse_quantifier(*(made.universal != nullptr ? made.universal : made.existential));
    script_.expressions.push_back(std::move(expression));
    return made;
}

Value Operators::number(const Syntax& place, Integer value) {
    if (value != 0 && msb(abs(value)) > digit_limit * bits_per_digit)
        refuse_number(place);
    return make(place, Op::Number, Sort::Int, {}, std::move(value));
}

const Integer* Operators::constant(const Value& value) const {
    const ir::constraints::Expression& expression = script_.expressions[value.expression];
    return expression.op == Op::Number ? &expression.value : nullptr;
}

Value Operators::numeral(const Syntax& digits) {
    constexpr size_t digits_per_step = 4;
    // Boost would take a leading 0 for octal.
    const std::string significant(
        digits.text.substr(std::min(digits.text.find_first_not_of("-0"), digits.text.size() - 1)));
    if (significant.size() > digit_limit)
        refuse_number(digits);
    for (size_t counted = digits_per_step; counted < significant.size(); counted += digits_per_step)
        count_step(digits);
    return number(digits, Integer(significant) * (digits.text[0] == '-' ? -1 : 1));
}

Value Operators::new_variable(const Syntax& name, Sort sort) {
    script_.variables.push_back({spelling(name.text), sort});
    return make(name, Op::Variable, sort, {}, 0, script_.variables.size() - 1);
}

Value Operators::call(const Syntax& place, size_t predicate, std::span<const Value> arguments) {
    const std::vector<ir::constraints::Variable>& parameters = script_.predicates[predicate].parameters;
    expect_operands(place, arguments.size(), parameters.size(), parameters.size());
    for (size_t i = 0; i < arguments.size(); ++i)
        expect_sorts(arguments.subspan(i, 1), parameters[i].sort);
    return make(place, Op::Call, Sort::Bool, arguments, 0, predicate);
}

Value Operators::implication(const Syntax& place, std::span<const Value> operands) {
    expect_sorts(operands, Sort::Bool);
    std::vector<Value> cases;
    for (const Value& premise : operands.first(operands.size() - 1))
        cases.push_back(negation(place, premise));
    cases.push_back(operands.back());
    return make(place, Op::Or, Sort::Bool, cases);
}

Value Operators::equality(const Syntax& place, const Value& a, const Value& b) {
    return make(place, Op::Equal, Sort::Bool, std::array{a, b.of_sort(a.sort)});
}

Value Operators::arithmetic(const Syntax& place, Op op, std::span<const Value> operands) {
    expect_sorts(operands, Sort::Int);
    if (!std::ranges::all_of(operands, [&](const Value& operand) { return constant(operand) != nullptr; }))
        return make(place, op, Sort::Int, operands);
    if (op == Op::Negate)
        return number(place, -*constant(operands[0]));
    Value result = operands[0];
    for (const Value& operand : operands.subspan(1))
        result = number(place, op == Op::Add ? *constant(result) + *constant(operand)
                                             : *constant(result) * *constant(operand));
    return result;
}

// The remainder is never negative. So a negative divisor only changes the sign of the quotient.
Value Operators::division(const Syntax& place, Op op, const Value& dividend, const Value& divisor) {
    if (constant(divisor.of_sort(Sort::Int)) == nullptr || *constant(divisor) == 0)
        divisor.source->refuse("a divisor must be a constant other than 0");
    const Integer size = abs(*constant(divisor));
    const bool turns_sign = op == Op::Divide && *constant(divisor) < 0;
    Value result;
    if (const Integer* known = constant(dividend.of_sort(Sort::Int))) {
        const Integer rest = (*known % size + size) % size;
        result = number(place, op == Op::Modulo ? rest : (*known - rest) / size);
    } else {
        result = make(place, op, Sort::Int, {&dividend, 1}, size);
    }
    return turns_sign ? arithmetic(place, Op::Negate, {&result, 1}) : result;
}

std::optional<Value> Operators::apply_logical(const Syntax& name, std::span<const Value> operands) {
    if (name.is("true") || name.is("false")) {
        expect_operands(name, operands.size(), 0, 0);
        return truth(name, name.is("true"));
    }
    if (name.is("not")) {
        expect_operands(name, operands.size(), 1, 1);
        return negation(name, operands[0].of_sort(Sort::Bool));
    }
    if (name.is("and") || name.is("or")) {
        expect_sorts(operands, Sort::Bool);
        return make(name, name.is("and") ? Op::And : Op::Or, Sort::Bool, operands);
    }
    if (name.is("=>") || name.is("implies")) {
        expect_operands(name, operands.size(), 2);
        return implication(name, operands);
    }
    if (name.is("xor")) {
        expect_operands(name, operands.size(), 2);
        Value result = operands[0].of_sort(Sort::Bool);
        for (const Value& operand : operands.subspan(1))
            result = negation(name, equality(name, result, operand));
        return result;
    }
    if (name.is("ite")) {
        expect_operands(name, operands.size(), 3, 3);
        return make(
            name, Op::IfThenElse, operands[1].sort,
            std::array{operands[0].of_sort(Sort::Bool), operands[1], operands[2].of_sort(operands[1].sort)});
    }
    return std::nullopt;
}

std::optional<Value> Operators::apply_comparison(const Syntax& name, std::span<const Value> operands) {
    const bool is_order = name.is("<=") || name.is(">=") || name.is("<") || name.is(">");
    if (!is_order && !name.is("=") && !name.is("iff") && !name.is("distinct"))
        return std::nullopt;
    expect_operands(name, operands.size(), 2);
    expect_sorts(operands, is_order ? Sort::Int : name.is("iff") ? Sort::Bool : operands[0].sort);
    std::vector<Value> links;
    for (size_t i = 1; i < operands.size(); ++i) {
        const Value& a = operands[i - 1];
        const Value& b = operands[i];
        if (is_order) {
            const Value at_most = make(name, Op::AtMost, Sort::Bool,
                                       name.is("<=") || name.is(">") ? std::array{a, b} : std::array{b, a});
            links.push_back(name.text.ends_with('=') ? at_most : negation(name, at_most));
        } else if (name.is("distinct")) {
            for (const Value& earlier : operands.first(i))
                links.push_back(negation(name, equality(name, earlier, b)));
        } else {
            links.push_back(equality(name, a, b));
        }
    }
    return links.size() == 1 ? links[0] : make(name, Op::And, Sort::Bool, links);
}

std::optional<Value> Operators::apply_arithmetic(const Syntax& name, std::span<const Value> operands) {
    const auto negative = [&](const Value& operand) { return arithmetic(name, Op::Negate, {&operand, 1}); };
    if (name.is("+") || name.is("*")) {
        expect_operands(name, operands.size(), 1);
        return arithmetic(name, name.is("+") ? Op::Add : Op::Multiply, operands);
    }
    if (name.is("-")) {
        expect_operands(name, operands.size(), 1);
        if (operands.size() == 1)
            return negative(operands[0]);
        return arithmetic(name, Op::Add,
                          std::array{operands[0], negative(arithmetic(name, Op::Add, operands.subspan(1)))});
    }
    if (name.is("div") || name.is("mod")) {
        expect_operands(name, operands.size(), 2, name.is("div") ? SIZE_MAX : 2);
        Value result = operands[0];
        for (const Value& divisor : operands.subspan(1))
            result = division(name, name.is("div") ? Op::Divide : Op::Modulo, result, divisor);
        return result;
    }
    if (name.is("abs")) {
        expect_operands(name, operands.size(), 1, 1);
        if (const Integer* known = constant(operands[0]))
            return number(name, abs(*known));
        const Value opposite = negative(operands[0]);
        const Value is_natural = make(name, Op::AtMost, Sort::Bool, std::array{opposite, operands[0]});
        return make(name, Op::IfThenElse, Sort::Int, std::array{is_natural, operands[0], opposite});
    }
    return std::nullopt;
}

Value Operators::apply(const Syntax& name, std::span<const Value> operands) {
    if (name.kind == Syntax::Kind::List) {
        if (name.items.size() != 3 || !name.items[0].is("_") || !name.items[1].is("divisible") ||
            name.items[2].kind != Syntax::Kind::Numeral)
            name.refuse("expected the name of a function");
        expect_operands(name.items[1], operands.size(), 1, 1);
        const Value rest = division(name, Op::Modulo, operands[0], numeral(name.items[2]));
        return equality(name, rest, number(name, 0));
    }
    for (const auto family :
         {&Operators::apply_logical, &Operators::apply_comparison, &Operators::apply_arithmetic})
        if (const std::optional<Value> result = (this->*family)(name, operands))
            return *result;
    name.refuse(fmt::format("'{}' is not declared, nor an operator of Booleans or integers",
                            name.symbol("the name of a function")));
}

} // namespace gradus::smtlib
