// The integer operators. Sums of products are kept as polynomials in normal form.
#include "static/smt/term.h"

#include <algorithm>

namespace gradus::smt {
namespace {

/// Products of longer sums are not multiplied out.
constexpr size_t expansion_limit = 32;
/// Products of more factors nest, so that repeated squaring stays small.
constexpr size_t degree_limit = 6;
/// A sum that gathers more choices than this has them sealed into one summand.
constexpr size_t summand_limit = 24;

struct Summand {
    Term atom;
    Integer coefficient;
};

/// A sum under construction.
struct Linear {
    boost::container::small_vector<Summand, 4> summands;
    Integer constant;

    Linear() = default;
    explicit Linear(Term term) { add(1, term); }

    void add(const Integer& factor, Term term) {
        if (term->op != Op::Sum) {
            summands.push_back({term, factor});
            return;
        }
        constant += factor * term->constant;
        for (size_t i = 0; i < term->operands.size(); ++i)
            summands.push_back({term->operands[i], factor * term->coefficients[i]});
    }

    Term build(Terms& terms) {
        std::sort(summands.begin(), summands.end(), [](auto& a, auto& b) { return a.atom->id < b.atom->id; });
        Node node{.op = Op::Sum, .constant = constant};
        for (auto next = summands.begin(); next != summands.end();) {
            const Term atom = next->atom;
            Integer total;
            for (; next != summands.end() && next->atom == atom; ++next)
                total += next->coefficient;
            if (total != 0) {
                node.operands.push_back(atom);
                node.coefficients.push_back(std::move(total));
            }
        }
        if (node.operands.size() == 1 && node.coefficients[0] == 1 && constant == 0)
            return node.operands[0];
        return terms.intern(std::move(node));
    }
};

Term monomial(Term a, Term b) {
    const auto degree = [](Term atom) { return atom->op == Op::Product ? atom->operands.size() : 1; };
    const bool is_too_long = degree(a) + degree(b) > degree_limit;
    Node node{.op = Op::Product};
    for (const Term atom : {a, b}) {
        if (atom->op == Op::Product && !is_too_long)
            node.operands.insert(node.operands.end(), atom->operands.begin(), atom->operands.end());
        else
            node.operands.push_back(atom->op == Op::Product ? seal(atom) : atom);
    }
    std::sort(node.operands.begin(), node.operands.end(), [](Term x, Term y) { return x->id < y->id; });
    return a->terms->intern(std::move(node));
}

/// `a <= 0` for AtMost, or `a == 0` for Equals.
Term compare_with_zero(Op op, Term a) {
    Terms& terms = *a->terms;
    const auto [core, factor, offset] = as_scaled(a);
    if (core.is_null())
        return terms.truth(op == Op::AtMost ? offset <= 0 : offset == 0);
    if (core->op == Op::Select && core->operands[1].constant() && core->operands[2].constant())
        return select(core->operands[0], compare_with_zero(op, core->operands[1] * factor + offset),
                      compare_with_zero(op, core->operands[2] * factor + offset));
    const auto atom = [&, operand = core](Integer constant) {
        return terms.intern({.op = op, .operands = {operand}, .constant = std::move(constant)});
    };
    if (op == Op::Equals)
        return offset % factor == 0 ? atom(-offset / factor) : terms.truth(false);
    return factor > 0 ? atom(floor_divide(-offset, factor)) : !atom(floor_divide(offset - 1, -factor));
}

Term seal_choices(Term sum) {
    if (sum->op != Op::Sum || sum->operands.size() <= summand_limit)
        return sum;
    Linear choices;
    for (const Summand& summand : Linear(sum).summands)
        if (summand.atom->op == Op::Select || summand.atom->op == Op::Sealed)
            choices.summands.push_back(summand);
    if (choices.summands.size() < summand_limit / 2)
        return sum;
    const Term gathered = choices.build(*sum->terms);
    return sum - gathered + seal(gathered);
}

/// The summands that the two have in common.
Term shared_summands(Term a, Term b) {
    const Linear others(b);
    Linear shared;
    for (const Summand& summand : Linear(a).summands)
        if (std::ranges::any_of(others.summands, [&](const Summand& other) {
                return other.atom == summand.atom && other.coefficient == summand.coefficient;
            }))
            shared.summands.push_back(summand);
    return shared.build(*a->terms);
}

} // namespace

Term seal(Term a) {
    return a->terms->intern({.op = Op::Sealed, .operands = {a}});
}

// Taking `s` out of `c ? s + 1 : s` lets intervals bound what a row of branches adds to `s`. A solver
// needs exponential time for that.
Term select(Term condition, Term if_true, Term if_false) {
    if (condition.is_true() || if_true == if_false)
        return if_true;
    if (condition.is_false())
        return if_false;
    if (if_true->is_boolean())
        return (condition && if_true) || (!condition && if_false);
    if (condition->op == Op::Not)
        return select(!condition, if_false, if_true);
    if (if_true->op == Op::Select && if_true->operands[0] == condition)
        return select(condition, if_true->operands[1], if_false);
    if (if_false->op == Op::Select && if_false->operands[0] == condition)
        return select(condition, if_true, if_false->operands[2]);
    const Term shared = shared_summands(if_true, if_false);
    const Term choice = condition->terms->intern(
        {.op = Op::Select, .operands = {condition, if_true - shared, if_false - shared}});
    return seal_choices(shared + choice);
}

Term indicator(Term condition) {
    return select(condition, condition->terms->number(1), condition->terms->number(0));
}

Term operator+(Term a, Term b) {
    Linear sum(a);
    sum.add(1, b);
    return sum.build(*a->terms);
}

Term operator-(Term a, Term b) {
    Linear sum(a);
    sum.add(-1, b);
    return sum.build(*a->terms);
}

Term operator+(Term a, const Integer& b) {
    if (b == 0)
        return a;
    Linear sum(a);
    sum.constant += b;
    return sum.build(*a->terms);
}

Term operator*(Term a, const Integer& b) {
    Linear sum;
    sum.add(b, a);
    return sum.build(*a->terms);
}

Term operator-(Term a) {
    return a * -1;
}

Term operator*(Term a, Term b) {
    const Linear left(a);
    const Linear right(b);
    if (left.summands.size() * right.summands.size() > expansion_limit && !a.constant() && !b.constant())
        return seal(a) * seal(b);
    Linear sum;
    sum.add(left.constant, b);
    for (const Summand& x : left.summands) {
        sum.add(x.coefficient * right.constant, x.atom);
        for (const Summand& y : right.summands)
            sum.add(x.coefficient * y.coefficient, monomial(x.atom, y.atom));
    }
    return sum.build(*a->terms);
}

Term quotient(Term a, Term b) {
    if (const Integer* divisor = b.constant()) {
        if (*divisor == 0)
            return b;
        if (*divisor < 0)
            return -quotient(a, -b);
        if (a->bounds.at_least(0) || is_evidently_multiple(a, *divisor))
            return floor_divide(a, *divisor);
    }
    return a->terms->intern({.op = Op::Quotient, .operands = {a, b}});
}

Term remainder(Term a, Term b) {
    if (const Integer* divisor = b.constant()) {
        if (*divisor == 0)
            return a;
        if (*divisor < 0)
            return remainder(a, -b);
        if (a.constant())
            return a->terms->number(*a.constant() % *divisor);
        if (a->bounds.at_least(0) || is_evidently_multiple(a, *divisor))
            return modulo(a, *divisor);
    }
    return a->terms->intern({.op = Op::Remainder, .operands = {a, b}});
}

Term floor_divide(Term a, const Integer& divisor) {
    if (!is_evidently_multiple(a, divisor))
        return a->terms->intern({.op = Op::FloorDivide, .operands = {a}, .constant = divisor});
    Linear sum(a);
    sum.constant /= divisor;
    for (Summand& summand : sum.summands)
        summand.coefficient /= divisor;
    return sum.build(*a->terms);
}

Term unreduced(Term a, const Integer& divisor) {
    const Linear original(a);
    Linear sum;
    sum.constant = original.constant;
    for (const auto& [atom, coefficient] : original.summands) {
        if (atom->op == Op::Modulo && coefficient * atom->constant % divisor == 0)
            sum.add(coefficient, atom->operands[0]);
        else if (coefficient % divisor != 0)
            sum.add(coefficient, atom);
    }
    return sum.build(*a->terms);
}

Term without_whole_turns(Term a, const Interval& bounds, const Integer& divisor) {
    const Interval turns = floor_divide(bounds, divisor);
    return turns.is_point() ? a + -*turns.low * divisor : Term();
}

Term modulo(Term a, const Integer& divisor) {
    if (const Term exact = without_whole_turns(a, a->bounds, divisor); !exact.is_null())
        return exact;
    // A long sum stays as it is: a hash would otherwise grow a summand, and a longer factor, at each step.
    const Term simpler = unreduced(a, divisor);
    if (simpler->operands.size() <= 3 && signed_width(simpler->bounds).value_or(0) <= msb(divisor) + 8)
        a = simpler;
    if (const Term exact = without_whole_turns(a, a->bounds, divisor); !exact.is_null())
        return exact;
    return a->terms->intern({.op = Op::Modulo, .operands = {a}, .constant = divisor});
}

Term wrap(Term a, const Interval& range) {
    if (a->bounds.within(range))
        return a;
    return modulo(a + -*range.low, *range.high - *range.low + 1) + *range.low;
}

Term bitwise(Op op, Term a, Term b) {
    Terms& terms = *a->terms;
    if (a.constant() && b.constant()) {
        const Integer &x = *a.constant(), &y = *b.constant();
        return terms.number(op == Op::BitAnd ? x & y : op == Op::BitOr ? x | y : x ^ y);
    }
    if (a == b)
        return op == Op::BitXor ? terms.number(0) : a;
    if (a.constant() || (!b.constant() && a->id > b->id))
        std::swap(a, b);
    if (const Integer* mask = b.constant()) {
        if (op == Op::BitAnd && *mask >= 0 && (*mask & (*mask + 1)) == 0)
            return modulo(a, *mask + 1);
        if (*mask == 0)
            return a;
    }
    return terms.intern({.op = op, .operands = {a, b}});
}

Term equal(Term a, Term b) {
    return compare_with_zero(Op::Equals, a - b);
}

Term equal(Term a, const Integer& b) {
    return compare_with_zero(Op::Equals, a + -b);
}

Term all_equal(Terms& terms, std::span<const Term> left, std::span<const Term> right) {
    std::vector<Term> equations;
    equations.reserve(left.size());
    for (size_t i = 0; i < left.size(); ++i)
        equations.push_back(equal(left[i], right[i]));
    return terms.all_of(equations);
}

Term operator<=(Term a, Term b) {
    return compare_with_zero(Op::AtMost, a - b);
}

Term operator<(Term a, Term b) {
    return !(b <= a);
}

Term within(Term a, const Interval& range) {
    Terms& terms = *a->terms;
    return (range.low ? terms.number(*range.low) <= a : terms.truth(true)) &&
           (range.high ? a <= terms.number(*range.high) : terms.truth(true));
}

std::span<const Term> summands_in(const Term& a) {
    return a->op == Op::Sum ? std::span(a->operands.data(), a->operands.size()) : std::span(&a, 1);
}

std::optional<Integer> distance(Term a, Term b) {
    if (a == b)
        return 0;
    const auto is_atom_plus_constant = [](Term sum, Term atom) {
        return sum->op == Op::Sum && sum->operands.size() == 1 && sum->operands[0] == atom &&
               sum->coefficients[0] == 1;
    };
    if (is_atom_plus_constant(a, b))
        return a->constant;
    if (is_atom_plus_constant(b, a))
        return -b->constant;
    if (a->op == Op::Sum && b->op == Op::Sum && a->operands == b->operands &&
        a->coefficients == b->coefficients)
        return a->constant - b->constant;
    return std::nullopt;
}

bool is_evidently_multiple(Term a, const Integer& divisor) {
    const auto divides = [&](const Integer& value) { return value % divisor == 0; };
    return divisor == 1 ||
           (a->op == Op::Sum && divides(a->constant) && std::ranges::all_of(a->coefficients, divides));
}

Scaled as_scaled(Term a) {
    if (a->op != Op::Sum)
        return {a, 1, 0};
    if (a->operands.size() <= 1)
        return a->operands.empty() ? Scaled{{}, 0, a->constant}
                                   : Scaled{a->operands[0], a->coefficients[0], a->constant};
    Integer factor = abs(a->coefficients[0]);
    for (const Integer& coefficient : a->coefficients)
        if (factor != 1)
            factor = gcd(factor, abs(coefficient));
    if (a->coefficients[0] < 0)
        factor = -factor;
    if (factor == 1 && a->constant == 0)
        return {a, 1, 0};
    Node core{.op = Op::Sum, .operands = a->operands};
    for (const Integer& coefficient : a->coefficients)
        core.coefficients.push_back(coefficient / factor);
    return {a->terms->intern(std::move(core)), factor, a->constant};
}

} // namespace gradus::smt
