#include "static/smt/pattern.h"

#include "static/smt/quantifier.h"

#include <algorithm>

namespace gradus::smt {
namespace {

/// Calls `visit` on each summand but the constant, with its coefficient.
template <class Visit>
void for_each_summand(Term sum, const Visit& visit) {
    if (sum->op != Op::Sum)
        visit(sum, Integer(1));
    else
        for (size_t i = 0; i < sum->operands.size(); ++i)
            visit(sum->operands[i], sum->coefficients[i]);
}

/// The product without one of its factors; null if it has no such factor.
Term without_factor(Term product, Term factor) {
    Term rest = product->terms->number(1);
    if (product == factor)
        return rest;
    if (product->op != Op::Product)
        return {};
    const auto found = std::ranges::find(product->operands, factor);
    if (found == product->operands.end())
        return {};
    for (auto other = product->operands.begin(); other != product->operands.end(); ++other)
        if (other != found)
            rest = rest * *other;
    return rest;
}

/// The sum of the summands of `sum` that `divisor` divides, divided by it. The divisor is one summand.
Term divisible_part(Term sum, Term divisor) {
    const Scaled scaled = as_scaled(divisor);
    const Integer& factor = scaled.core.is_null() ? scaled.offset : scaled.factor;
    Term part = sum->terms->number(scaled.core.is_null() && sum->op == Op::Sum ? sum->constant / factor : 0);
    for_each_summand(sum, [&](Term atom, const Integer& coefficient) {
        const Term rest = scaled.core.is_null() ? atom : without_factor(atom, scaled.core);
        if (!rest.is_null() && coefficient % factor == 0)
            part = part + rest * (coefficient / factor);
    });
    return part;
}

} // namespace

std::vector<Pattern> patterns_in(Term body, Term variable) {
    std::vector<Pattern> patterns;
    const Term zero = body->terms->number(0);
    const auto add_pattern = [&](Term whole, size_t operand) {
        const Term argument = whole->operands[operand];
        Pattern pattern{whole, operand, zero, argument, false};
        for_each_summand(argument, [&](Term atom, const Integer& coefficient) {
            if (atom->is_ground())
                return;
            pattern.rest = pattern.rest - atom * coefficient;
            if (const Term factor = without_factor(atom, variable); !factor.is_null() && factor->is_ground())
                pattern.factor = pattern.factor + factor * coefficient;
            else
                pattern.has_inner_variables = true;
        });
        if (pattern.factor != zero)
            patterns.push_back(pattern);
    };
    for_each_part(body, [&](Term part) {
        if (part->op == Op::Apply || part->is_comparison())
            for (size_t operand = 0; operand < part->operands.size(); ++operand)
                if (mentions(part->operands[operand], variable))
                    add_pattern(part, operand);
        return mentions(part, variable);
    });
    return patterns;
}

void solve(const Pattern& pattern, Term wanted, unsigned generation, std::vector<Candidate>& candidates) {
    const Term shift = wanted - pattern.rest;
    const Term whole = divisible_part(shift, pattern.factor);
    const Term left_over = shift - whole * pattern.factor;
    if (left_over == wanted->terms->number(0) || pattern.has_inner_variables ||
        pattern.whole->op == Op::AtMost)
        candidates.push_back({whole, generation});
    // A constant that is left over means another field of the elements.
    if (const Integer* stride = pattern.factor.constant(); stride != nullptr && !left_over.constant())
        candidates.push_back({floor_divide(shift * stride->sign(), abs(*stride)), generation, true});
}

bool is_read_of(const Pattern& pattern, Term read) {
    return pattern.whole->op == Op::Apply && read->op == Op::Apply &&
           read->operands[0] == pattern.whole->operands[0] && pattern.operand < read->operands.size();
}

std::vector<Term> likely_values(Term binder, std::span<const Term> terms) {
    const Term variable = binder->terms->variable(variable_limit - 1);
    std::vector<Term> reads;
    std::vector<Pattern> patterns;
    for (const Term term : terms) {
        const Term body = substitute(term, {{binder, variable}});
        std::ranges::move(patterns_in(body, variable), std::back_inserter(patterns));
        for_each_part(body, [&](Term part) {
            if (part->op == Op::Apply && part->is_ground())
                reads.push_back(part);
            return true;
        });
    }
    std::vector<Candidate> candidates;
    for (const Pattern& pattern : patterns) {
        if (pattern.whole->op == Op::Equals && !pattern.has_inner_variables)
            solve(pattern, binder->terms->number(pattern.whole->constant), 0, candidates);
        for (const Term read : reads)
            if (is_read_of(pattern, read))
                solve(pattern, read->operands[pattern.operand], 0, candidates);
    }
    std::vector<Term> values;
    for (const Candidate& candidate : candidates)
        if (std::ranges::find(values, candidate.value) == values.end())
            values.push_back(candidate.value);
    return values;
}

} // namespace gradus::smt
