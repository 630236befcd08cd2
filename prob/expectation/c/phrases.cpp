#include "prob/expectation/c/phrases.h"

#include "ir/floats.h"
#include "ir/overloaded.h"
#include "ir/print.h"
#include "ir/rational.h"

#include <fmt/core.h>

#include <cfloat>
#include <cmath>

namespace gradus::bounds {
namespace {

using E = ir::Expression;
using ir::BinaryOp;

constexpr unsigned max_shift = 128;

[[noreturn]] void refuse(const E& expression) {
    throw Untranslatable{"'" + ir::to_string(expression) + "'"};
}

bool is_float(const E& expression) {
    return expression.type->kind == ir::Type::Kind::Float;
}

bool is_bounded(const ir::Type& type) {
    return type.kind == ir::Type::Kind::Integer || type.kind == ir::Type::Kind::Bool;
}

/// The first convergent of its continued fraction that gives the same number.
std::string fraction(double value, bool is_narrow) {
    const Rational exact(std::abs(value));
    int exponent = 0;
    std::frexp(value, &exponent);
    const Rational tolerance(std::ldexp(1.0, exponent - (is_narrow ? FLT_MANT_DIG : DBL_MANT_DIG) - 1));
    mpz_class above = 1, below = 0, older_above = 0, older_below = 1;
    for (Rational rest = exact;; rest = 1 / rest) {
        const mpz_class whole = rest.get_num() / rest.get_den();
        older_above = std::exchange(above, mpz_class(whole * above + older_above));
        older_below = std::exchange(below, mpz_class(whole * below + older_below));
        rest -= whole;
        if (abs(Rational(above, below) - exact) <= tolerance)
            return fmt::format(fmt::runtime(value < 0 ? "(real(0) - {}/{})" : "real({}/{})"), above.get_str(),
                               below.get_str());
    }
}

std::string wrapped(const std::string& integer, const ir::Type& type) {
    if (type.kind == ir::Type::Kind::Exact)
        return integer;
    const std::string modulus = numeral(type.max() - type.min() + 1);
    if (!type.is_signed)
        return fmt::format("({} % {})", integer, modulus);
    return fmt::format("(int(({0} + {1}) % {2}) - {1})", integer, numeral(-type.min()), modulus);
}

bool holds_all_of(const ir::Type& wider, const ir::Type& type) {
    return wider.kind == ir::Type::Kind::Exact ||
           (type.kind != ir::Type::Kind::Exact && wider.min() <= type.min() && type.max() <= wider.max());
}

void refuse_floats(const E& expression) {
    if (ir::contains(expression, is_float))
        refuse(expression);
}

} // namespace

std::string numeral(const Integer& value) {
    return value < 0 ? fmt::format("(int(0) - {})", Integer(-value).str()) : value.str();
}

std::string within(const std::string& integer, const ir::Type& type) {
    if (!is_bounded(type))
        return "true";
    return fmt::format("{1} <= {0} && {0} <= {2}", integer, numeral(type.min()), numeral(type.max()));
}

std::string clamped(const std::string& integer, const ir::Type& type) {
    if (!is_bounded(type))
        return integer;
    return fmt::format("({} ⊔ {} ⊓ {})", integer, numeral(type.min()), numeral(type.max()));
}

std::string flag(const std::string& condition) {
    return fmt::format("ite({}, 1, 0)", condition);
}

std::string element_name(const std::string& array, uint64_t index) {
    return fmt::format("{}'at{}", array, index);
}

std::string exactly(BinaryOp op, const std::string& left, const std::string& right) {
    switch (op) {
    case BinaryOp::Add:
    case BinaryOp::Multiply:
        return fmt::format("({} {} {})", left, ir::to_string(op), right);
    case BinaryOp::Subtract:
        return fmt::format("(int({}) - {})", left, right);
    case BinaryOp::Divide:
    case BinaryOp::Remainder:
        return fmt::format("{}({}, {})", op == BinaryOp::Divide ? "quotient" : "remainder", left, right);
    default:
        throw Untranslatable{fmt::format("the operator '{}'", ir::to_string(op))};
    }
}

std::string Phrases::arithmetic(const E::Binary& binary) {
    const std::string left = integer(*binary.left);
    if (const auto* constant = std::get_if<E::Constant>(&binary.right->node);
        constant != nullptr && constant->value >= 0) {
        const Integer& amount = constant->value;
        if (binary.op == BinaryOp::BitAnd && (amount & (amount + 1)) == 0)
            return fmt::format("({} % {})", left, numeral(amount + 1));
        if ((binary.op == BinaryOp::ShiftLeft || binary.op == BinaryOp::ShiftRight) && amount <= max_shift)
            return fmt::format(fmt::runtime(binary.op == BinaryOp::ShiftLeft ? "({} * {})" : "div({}, {})"),
                               left, numeral(Integer(1) << static_cast<unsigned>(amount)));
    }
    return exactly(binary.op, left, integer(*binary.right));
}

std::string Phrases::integer(const E& expression) {
    const ir::Type& type = *expression.type;
    if (!type.is_integral())
        refuse(expression);
    return match(
        expression.node, [&](const E::Constant& e) { return numeral(e.value); },
        [&](const E::Read& e) { return read(*e.place); },
        [&](const E::Unary& e) {
            return e.op == ir::UnaryOp::Not
                       ? flag(condition(expression))
                       : wrapped(exactly(BinaryOp::Subtract, numeral(e.op == ir::UnaryOp::Negate ? 0 : -1),
                                         integer(*e.operand)),
                                 type);
        },
        [&](const E::Binary& e) {
            return ir::is_comparison(e.op) || e.op >= BinaryOp::And ? flag(condition(expression))
                                                                    : wrapped(arithmetic(e), type);
        },
        [&](const E::Convert& e) {
            if (type.kind == ir::Type::Kind::Bool)
                return flag(condition(*e.operand));
            const std::string operand = integer(*e.operand);
            return holds_all_of(type, *e.operand->type) ? operand : wrapped(operand, type);
        },
        [&](const E::Conditional& e) {
            return fmt::format("ite({}, {}, {})", condition(*e.condition), integer(*e.if_true),
                               integer(*e.if_false));
        },
        [&](const E::Old& e) { return integer(*e.operand); },
        [&](const E::Quantifier&) { return flag(condition(expression)); },
        [&](const auto&) -> std::string { refuse(expression); });
}

std::string Phrases::quantified(const E::Quantifier& quantifier) {
    const std::string low = integer(*quantifier.low), high = integer(*quantifier.high);
    const std::string name =
        bound_.try_emplace(quantifier.bound, fmt::format("i'each{}", bound_.size())).first->second;
    return fmt::format("({0} {1}: Int. {2} <= {1} && {1} < {3} {4} {5})",
                       quantifier.is_universal ? "forall" : "exists", name, low, high,
                       quantifier.is_universal ? "==>" : "&&", condition(*quantifier.body));
}

std::string Phrases::condition(const E& expression) {
    if (const auto* quantifier = std::get_if<E::Quantifier>(&expression.node))
        return quantified(*quantifier);
    if (const auto* unary = std::get_if<E::Unary>(&expression.node);
        unary != nullptr && unary->op == ir::UnaryOp::Not)
        return "!" + condition(*unary->operand);
    const auto* binary = std::get_if<E::Binary>(&expression.node);
    if (binary == nullptr || (!ir::is_comparison(binary->op) && binary->op < BinaryOp::And))
        return fmt::format("({} != 0)", integer(expression));
    const auto operand = [&](const E& each) {
        if (binary->op >= BinaryOp::And)
            return condition(each);
        if (!is_float(each))
            return integer(each);
        has_compared_floats_ = true;
        return floats_ == Floats::Exact ? real(each) : rounded(each);
    };
    return fmt::format("({} {} {})", operand(*binary->left), ir::to_string(binary->op),
                       operand(*binary->right));
}

std::string Phrases::real(const E& expression) {
    if (!is_float(expression))
        return fmt::format("real({})", integer(expression));
    const auto literal = [&] {
        const std::optional<double> value = ir::float_constant(expression);
        if (!value || !std::isfinite(*value))
            refuse(expression);
        return fraction(*value, expression.type->size == 4);
    };
    return match(
        expression.node, [&](const E::Read& e) { return e.place->is_memory() ? literal() : read(*e.place); },
        [&](const E::Unary& e) { return fmt::format("(real(0) - {})", real(*e.operand)); },
        [&](const E::Binary& e) {
            return fmt::format("({} {} {})", real(*e.left), ir::to_string(e.op), real(*e.right));
        },
        [&](const E::Convert& e) { return real(*e.operand); },
        [&](const E::Old& e) { return real(*e.operand); },
        [&](const E::Conditional& e) {
            return fmt::format("ite({}, {}, {})", condition(*e.condition), real(*e.if_true),
                               real(*e.if_false));
        },
        [&](const auto&) { return literal(); });
}

std::string Phrases::rounded(const E& expression) {
    if (const std::optional<double> value = ir::float_constant(expression); value && std::isfinite(*value))
        return fraction(*value, false);
    if (const auto* old = std::get_if<E::Old>(&expression.node))
        return rounded(*old->operand);
    if (const auto* conversion = std::get_if<E::Convert>(&expression.node);
        conversion != nullptr && is_float(*conversion->operand) &&
        conversion->operand->type->size <= expression.type->size)
        return rounded(*conversion->operand);
    if (!std::holds_alternative<E::Read>(expression.node))
        refuse(expression);
    return real(expression);
}

std::string Phrases::array_behind(const E& pointer) {
    const auto* read = std::get_if<E::Read>(&pointer.node);
    if (read == nullptr || !std::holds_alternative<ir::Place::Named>(read->place->node))
        refuse(pointer);
    return names_(*read->place->root());
}

std::string Phrases::array_of(const ir::Place::Element& element) {
    if (!std::holds_alternative<ir::Place::Named>(element.array->node))
        throw Untranslatable{"the array '" + ir::to_string(*element.array) + "'"};
    return names_(*element.array->root());
}

std::string Phrases::read(const ir::Place& place) {
    if (place.is_volatile() || place.type->is_pointer() ||
        std::holds_alternative<ir::Place::Member>(place.node))
        throw Untranslatable{"'" + ir::to_string(place) + "'"};
    if (const auto* element = std::get_if<ir::Place::Element>(&place.node)) {
        const std::string array = array_of(*element);
        std::string text = fmt::format("let(i'at, {}, ", integer(*element->index));
        const uint64_t last = *element->array->type->count - 1;
        for (uint64_t i = 0; i < last; ++i)
            text += fmt::format("ite(i'at == {}, {}, ", i, element_name(array, i));
        return text + element_name(array, last) + std::string(last + 1, ')');
    }
    if (const auto* pointee = std::get_if<ir::Place::Pointee>(&place.node)) {
        const auto* sum = std::get_if<E::Binary>(&pointee->pointer->node);
        const bool is_indexed = sum != nullptr && sum->op == BinaryOp::PointerAdd;
        return clamped(fmt::format("{}({})", array_behind(is_indexed ? *sum->left : *pointee->pointer),
                                   is_indexed ? integer(*sum->right) : "0"),
                       *place.type);
    }
    const auto bound = bound_.find(place.root());
    return bound != bound_.end() ? bound->second : names_(*place.root());
}

Condition Phrases::formula(const ir::Formula& formula) {
    Condition whole;
    const auto translated = [&](const ir::Expr& expression) {
        whole.is_complete &= !ir::can_fail(*expression);
        return condition(*expression);
    };
    const auto add = [&](const std::string& text) {
        whole.text = whole.text == "true" ? text : whole.text + " && " + text;
    };
    for (const ir::Part& part : formula) {
        try {
            if (const auto* pure = std::get_if<ir::Part::Pure>(&part.node)) {
                add(translated(pure->condition));
            } else if (const auto* choice = std::get_if<ir::Part::Choice>(&part.node)) {
                const Condition first = this->formula(choice->if_true),
                                second = this->formula(choice->if_false);
                add(fmt::format("ite({}, {}, {})", translated(choice->condition), first.text, second.text));
                whole.is_complete &= first.is_complete && second.is_complete;
            } else {
                whole.is_complete = false;
            }
        } catch (const Untranslatable&) {
            whole.is_complete = false;
        }
    }
    return whole;
}

std::string Phrases::test_in_code(const E& expression) {
    refuse_floats(expression);
    return condition(expression);
}

std::string Phrases::integer_in_code(const E& expression) {
    refuse_floats(expression);
    return integer(expression);
}

} // namespace gradus::bounds
