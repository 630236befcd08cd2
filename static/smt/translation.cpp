#include "static/smt/translation.h"

#include "static/smt/definition.h"
#include "static/smt/flag.h"

#include <limits>

namespace gradus::smt {

z3::expr Translation::number(const Integer& value) {
    if (abs(value) <= std::numeric_limits<int64_t>::max())
        return context_.int_val(value.convert_to<int64_t>());
    return context_.int_val(value.str().c_str());
}

bool Translation::is_boolean_symbol(Term term) const {
    return style_.has_boolean_flags && term->op == Op::Symbol && is_flag(term);
}

z3::expr Translation::variable(Term term) {
    return is_boolean_symbol(term) ? unknown(term, context_.bool_sort()) : (*this)(term);
}

void Translation::pin_down(Term term, const std::function<void(const z3::expr&)>& tell) {
    if (is_boolean_symbol(term))
        return;
    if (term->bounds.low)
        tell((*this)(term) >= number(*term->bounds.low));
    if (term->bounds.high)
        tell((*this)(term) <= number(*term->bounds.high));
    if (term->op == Op::Sealed)
        tell((*this)(term) == (*this)(term->operands[0]));
}

z3::expr Translation::unknown(Term term, const z3::sort& sort) {
    return context_.constant(context_.int_symbol(static_cast<int>(term->id)), sort);
}

z3::expr_vector Translation::translate_operands(Term term) {
    z3::expr_vector operands(context_);
    for (const Term operand : term->operands)
        operands.push_back((*this)(operand));
    return operands;
}

z3::expr Translation::translate_sum(Term term) {
    if (term->operands.empty())
        return number(term->constant);
    z3::expr_vector summands(context_);
    if (term->constant != 0)
        summands.push_back(number(term->constant));
    for (size_t i = 0; i < term->operands.size(); ++i) {
        const z3::expr atom = (*this)(term->operands[i]);
        summands.push_back(term->coefficients[i] == 1 ? atom : number(term->coefficients[i]) * atom);
    }
    return summands.size() == 1 ? summands[0] : z3::sum(summands);
}

z3::expr Translation::translate_product(Term term) {
    z3::expr product = (*this)(term->operands[0]);
    for (size_t i = 1; i < term->operands.size(); ++i)
        product = product * (*this)(term->operands[i]);
    return product;
}

z3::expr Translation::translate_bit_and(Term term) {
    const Term a = term->operands[0];
    const Term b = term->operands[1];
    const std::optional<unsigned> width = signed_width(hull(a->bounds, b->bounds));
    if (!width)
        return unknown(term, context_.int_sort());
    return z3::bv2int(z3::int2bv(*width, (*this)(a)) & z3::int2bv(*width, (*this)(b)), true);
}

z3::expr Translation::translate_comparison(Term term) {
    const Term operand = term->operands[0];
    if (is_boolean_symbol(operand))
        return says_flag_is_set(term) ? variable(operand) : !variable(operand);
    if (const auto sides = style_.has_boolean_flags ? sides_of_equivalence(term) : std::nullopt)
        return (*this)(sides->first) == (*this)(sides->second);
    return term->op == Op::AtMost ? (*this)(operand) <= number(term->constant)
                                  : (*this)(operand) == number(term->constant);
}

z3::expr Translation::translate_anew(Term term) {
    const auto operand = [&](size_t i) { return (*this)(term->operands[i]); };
    switch (term->op) {
    case Op::Symbol:
        if (is_boolean_symbol(term))
            return z3::ite(variable(term), number(1), number(0));
        break;
    case Op::Sum:
        return translate_sum(term);
    case Op::Product:
        if (style_.is_exact)
            return translate_product(term);
        break;
    case Op::FloorDivide:
        if (style_.has_division)
            return operand(0) / number(term->constant);
        break;
    case Op::Modulo:
        if (style_.has_division)
            return z3::mod(operand(0), number(term->constant));
        break;
    case Op::BitAnd:
        if (style_.is_exact && is_opaque_bit_and(term))
            return translate_bit_and(term);
        break;
    case Op::Select: {
        const z3::expr_vector operands = translate_operands(term);
        return z3::ite(operands[0], operands[1], operands[2]);
    }
    case Op::AtMost:
    case Op::Equals:
        return translate_comparison(term);
    case Op::Not:
        return !operand(0);
    case Op::All:
        return z3::mk_and(translate_operands(term));
    default:
        break;
    }
    return unknown(term, context_.int_sort());
}

z3::expr Translation::operator()(Term term) {
    if (const auto known = translated_.find(term->id); known != translated_.end())
        return known->second;
    z3::expr result = translate_anew(term);
    define(term, result);
    return result;
}

} // namespace gradus::smt
