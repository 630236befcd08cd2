#include "static/smt/sorted/linear.h"

#include <algorithm>
#include <numeric>

namespace gradus::smt::sorted {
namespace {

Term rebuild_quantifier(const std::vector<Term>& operands) {
    std::vector<Term> variables;
    std::vector<std::vector<Term>> patterns;
    for (const Term operand : std::span(operands).subspan(1)) {
        if (operand->op == Op::Pattern)
            patterns.push_back(operand->operands);
        else
            variables.push_back(operand);
    }
    return forall(variables, operands[0], patterns);
}

Term rebuild(Term term, const std::vector<Term>& operands) {
    Terms& terms = *term->terms;
    switch (term->op) {
    case Op::Not:
        return !operands[0];
    case Op::And:
        return terms.all_of(operands);
    case Op::Ite:
        return ite(operands[0], operands[1], operands[2]);
    case Op::Same:
        return equal(operands[0], operands[1]);
    case Op::AtMost:
        return at_most(operands[0], terms.number(term->constant));
    case Op::Equals:
        return equal(operands[0], terms.number(term->constant));
    case Op::Sum: {
        Linear sum;
        sum.constant = term->constant;
        for (size_t i = 0; i < operands.size(); ++i)
            sum.add(term->coefficients[i], operands[i]);
        return sum.build(terms);
    }
    case Op::Product:
        return std::accumulate(operands.begin() + 1, operands.end(), operands[0], std::multiplies());
    case Op::Inverse:
        return inverse(operands[0]);
    case Op::Modulo:
        return modulo(operands[0], operands[1]);
    case Op::Quotient:
        return quotient(operands[0], operands[1]);
    case Op::Min:
        return minimum(operands[0], operands[1]);
    case Op::Forall:
        return rebuild_quantifier(operands);
    default:
        return terms.intern({term->op, term->kind, operands, term->symbol});
    }
}

Term substitute_into(Term term, TermMap<Term>& done, bool replaces_only_variables) {
    if (const auto known = done.find(term); known != done.end())
        return known->second;
    if (replaces_only_variables && term->loose.empty())
        return term;
    std::vector<Term> operands = term->operands;
    for (Term& operand : operands)
        operand = substitute_into(operand, done, replaces_only_variables);
    return done[term] = operands == term->operands ? term : rebuild(term, operands);
}

} // namespace

Term substitute(Term term, TermMap<Term> replacements) {
    const auto is_variable = [](const auto& replacement) { return replacement.first->op == Op::Bound; };
    return substitute_into(term, replacements, std::ranges::all_of(replacements, is_variable));
}

} // namespace gradus::smt::sorted
