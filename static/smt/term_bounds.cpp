// The interval of each operator, from those of its operands.
#include "static/smt/term.h"

namespace gradus::smt {
namespace {

Interval product_bounds(const Node& node, const std::function<Interval(Term)>& bounds_of) {
    Interval result = bounds_of(node.operands[0]);
    for (size_t i = 1; i < node.operands.size(); ++i)
        result = product(result, bounds_of(node.operands[i]));
    const bool is_square = node.operands.size() == 2 && node.operands[0] == node.operands[1];
    return is_square ? intersection(result, {0, {}}) : result;
}

Interval conjunction_bounds(const Node& node, const std::function<Interval(Term)>& bounds_of) {
    Interval result = Interval::point(1);
    for (const Term operand : node.operands) {
        const Interval bounds = bounds_of(operand);
        if (bounds.at_most(0))
            return Interval::point(0);
        if (!bounds.at_least(1))
            result.low = 0;
    }
    return result;
}

Interval truth_bounds(bool always, bool possibly) {
    return {always ? 1 : 0, always || possibly ? 1 : 0};
}

} // namespace

Interval bounds_from_operands(const Node& node, const std::function<Interval(Term)>& bounds_of) {
    const auto operand = [&](size_t i) { return bounds_of(node.operands[i]); };
    switch (node.op) {
    case Op::Symbol:
        return node.bounds;
    case Op::Apply:
        return node.operands[0]->bounds;
    case Op::First: {
        const Interval low = operand(0);
        return {low.low, hull(low, operand(1)).high};
    }
    case Op::Sum: {
        Interval sum = Interval::point(node.constant);
        for (size_t i = 0; i < node.operands.size(); ++i)
            sum.add(node.coefficients[i], operand(i));
        return sum;
    }
    case Op::Product:
        return product_bounds(node, bounds_of);
    case Op::Quotient:
        return quotient(operand(0), operand(1));
    case Op::Remainder:
        return remainder(operand(0), operand(1));
    case Op::FloorDivide:
        return floor_divide(operand(0), node.constant);
    case Op::Modulo:
        return modulo(operand(0), node.constant);
    case Op::BitAnd:
        return bit_and(operand(0), operand(1));
    case Op::BitOr:
    case Op::BitXor:
        return bit_or(operand(0), operand(1));
    case Op::Select:
        return hull(operand(1), operand(2));
    case Op::Sealed:
        return operand(0);
    case Op::AtMost: {
        const Interval value = operand(0);
        return truth_bounds(value.at_most(node.constant), !value.at_least(node.constant + 1));
    }
    case Op::Equals: {
        const Interval value = operand(0);
        return truth_bounds(value == Interval::point(node.constant), value.contains(node.constant));
    }
    case Op::Not: {
        const Interval value = operand(0);
        return truth_bounds(value.at_most(0), !value.at_least(1));
    }
    case Op::All:
        return conjunction_bounds(node, bounds_of);
    }
    return {};
}

} // namespace gradus::smt
