#include "prob/expectation/draws.h"

namespace gradus::heyvl {
namespace {

/// As a number of steps, which are paid for.
unsigned long afford(const Rational& count, Terms& terms) {
    terms.spend(count.get_num().fits_uint_p() ? count.get_num().get_ui() : UINT64_MAX);
    return count.get_num().get_ui();
}

Rational binomial(const Rational& n, unsigned long k) {
    mpz_class result;
    mpz_bin_ui(result.get_mpz_t(), n.get_num_mpz_t(), k);
    return result;
}

Rational power(const Rational& base, unsigned long exponent) {
    mpz_class result;
    mpz_pow_ui(result.get_mpz_t(), base.get_num_mpz_t(), exponent);
    return result;
}

} // namespace

std::vector<std::pair<Rational, Rational>> outcomes_of(const Statement::Draw& draw, Terms& terms) {
    using Distribution = Statement::Draw::Law;
    const Rational &a = *draw.arguments[0]->literal(), &b = *draw.arguments[1]->literal();
    const Rational& c = *draw.arguments.back()->literal();
    std::vector<std::pair<Rational, Rational>> outcomes;
    if (draw.law == Distribution::Uniform) {
        const Rational count = b - a + 1;
        for (unsigned long k = 0, end = afford(count, terms); k < end; ++k)
            outcomes.emplace_back(a + k, 1 / count);
        return outcomes;
    }
    const bool is_binomial = draw.law == Distribution::Binomial;
    const unsigned long n = afford(is_binomial ? a : c, terms);
    const Rational population = is_binomial ? Rational(b + c) : a;
    // Each weight has digits in proportion to n.
    afford(Rational(n) * n * mpz_size(population.get_num_mpz_t()), terms);
    const Rational total = is_binomial ? power(population, n) : binomial(a, n);
    for (unsigned long k = 0; k <= n; ++k) {
        const Rational ways = is_binomial ? Rational(binomial(a, k) * power(b, k) * power(c, n - k))
                                          : Rational(binomial(b, k) * binomial(a - b, n - k));
        if (ways != 0)
            outcomes.emplace_back(k, ways / total);
    }
    return outcomes;
}

} // namespace gradus::heyvl
