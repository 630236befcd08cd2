// Every simplification, bound and definition is compared with plain arithmetic on random terms.
#include "static/prover.h"
#include "static/smt/definition.h"

#include <gtest/gtest.h>

#include <random>

namespace gradus::smt {
namespace {

/// A term, and the value that it must have in the model.
struct Sample {
    Term term;
    Integer value;
};

class RandomTerms {
public:
    explicit RandomTerms(unsigned seed) : random_(seed) {
        for (const Interval& bounds :
             {Interval{-8, 8}, Interval{0, 255}, Interval{1, 3}, Interval{-300, -1}}) {
            const Sample symbol{terms.symbol(bounds),
                                *bounds.low + pick((*bounds.high - *bounds.low + 1).convert_to<int>())};
            model.assign(symbol.term, symbol.value);
            symbols.push_back(symbol);
        }
    }

    Sample integer(int depth) {
        if (depth == 0) {
            const Integer value = pick(40) - 20;
            return pick(3) == 0 ? Sample{terms.number(value), value} : symbols[pick(4)];
        }
        const auto [a, x] = integer(depth - 1);
        const auto [b, y] = integer(pick(depth));
        const Integer divisor = pick(2) == 0 ? 1 << pick(9) : 1 + pick(12);
        switch (pick(12)) {
        case 0:
            return {a + b, x + y};
        case 1:
            return {a - b, x - y};
        case 2:
            return {a * b, x * y};
        case 3:
            return {quotient(a, b), y == 0 ? Integer(0) : x / y};
        case 4:
            return {remainder(a, b), y == 0 ? x : x % y};
        case 5:
            return {floor_divide(a, divisor), (x - (x % divisor + divisor) % divisor) / divisor};
        case 6:
            return {modulo(a, divisor), (x % divisor + divisor) % divisor};
        case 7:
            return {bitwise(Op::BitAnd, a, b), x.convert_to<__int128>() & y.convert_to<__int128>()};
        case 8:
            return {bitwise(Op::BitOr, a, b), x.convert_to<__int128>() | y.convert_to<__int128>()};
        case 9:
            return {bitwise(Op::BitXor, a, b), x.convert_to<__int128>() ^ y.convert_to<__int128>()};
        case 10:
            return {wrap(a, Interval::of_width(8, true)), static_cast<int8_t>(x.convert_to<__int128>())};
        default: {
            const auto [condition, is_true] = boolean(depth - 1);
            return {select(condition, a, b), is_true != 0 ? x : y};
        }
        }
    }

    Sample boolean(int depth) {
        if (depth > 0 && pick(2) == 0) {
            const auto [a, x] = boolean(depth - 1);
            const auto [b, y] = boolean(depth - 1);
            const std::array<Sample, 3> all = {
                {{a && b, x & y}, {a || b, x | y}, {implies(a, b), (1 - x) | y}}};
            return all.at(pick(3));
        }
        const auto [a, x] = integer(depth);
        const auto [b, y] = integer(0);
        const std::array<Sample, 4> all = {
            {{a <= b, x <= y}, {a < b, x < y}, {equal(a, b), x == y}, {!equal(a, b), x != y}}};
        return all.at(pick(4));
    }

    int pick(int count) { return static_cast<int>(random_() % count); }

    Terms terms;
    Model model;
    std::vector<Sample> symbols;

private:
    std::mt19937 random_;
};

Term true_statement(RandomTerms& random) {
    const auto [condition, value] = random.boolean(random.pick(3));
    return value != 0 ? condition : !condition;
}

TEST(Term, KeepsItsMeaningItsBoundsAndItsDefinition) {
    for (unsigned seed = 0; seed < 3000; ++seed) {
        RandomTerms random(seed);
        const auto [term, value] = seed % 2 == 0 ? random.integer(3) : random.boolean(3);
        ASSERT_EQ(random.model.value(term), value) << "seed " << seed;
        ASSERT_TRUE(term->bounds.contains(value)) << "seed " << seed;
        ASSERT_TRUE(random.model.holds(definition(term))) << "seed " << seed;
    }
}

TEST(Term, ProductLemmasHold) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        RandomTerms random(seed);
        const Term factor = random.symbols[seed % 4].term;
        std::vector<Term> products;
        products.reserve(random.symbols.size());
        for (const Sample& symbol : random.symbols)
            products.push_back(factor * symbol.term);
        const std::vector<Term> lemmas = product_lemmas(products);
        ASSERT_FALSE(lemmas.empty());
        ASSERT_TRUE(random.model.holds(random.terms.all_of(lemmas))) << "seed " << seed;
    }
}

TEST(Term, PolynomialsHaveOneForm) {
    Terms terms;
    const Term q = terms.symbol({});
    const Term d = terms.symbol({});
    EXPECT_EQ((q + 1) * d - d, d * q);
    EXPECT_TRUE(equal((q + d) * (q - d), q * q - d * d).is_true());
    EXPECT_EQ(q * 2 <= d * 2 + 1, !(d < q));
}

TEST(Term, ARowOfChoicesStaysShortAndBounded) {
    Terms terms;
    const Term start = terms.symbol({});
    Term sum = start;
    for (int i = 0; i < 500; ++i)
        sum = select(terms.flag(), sum + 1, sum);
    EXPECT_LT(sum->operands.size(), 30U);
    EXPECT_TRUE(within(sum - start, {0, 500}).is_true());
}

TEST(Path, NeverFindsAFalsehoodEvident) {
    for (unsigned seed = 0; seed < 600; ++seed) {
        RandomTerms random(seed);
        verifier::FactArena arena;
        verifier::Path path(arena);
        for (int i = 0; i < 3; ++i) {
            verifier::Path untaken = path;
            const Term decision = true_statement(random);
            untaken.add(verifier::Fact::Kind::Decision, !decision);
            untaken.add(verifier::Fact::Kind::Assumption, random.boolean(1).term);
            path.add(verifier::Fact::Kind::Decision, decision);
            path.add(verifier::Fact::Kind::Assumption, true_statement(random));
            if (random.pick(2) == 0) {
                const bool is_first = random.pick(2) == 0;
                if (!is_first)
                    std::swap(path, untaken);
                ASSERT_EQ(random.model.holds(path.join(untaken, random.terms)), is_first) << "seed " << seed;
            }
        }
        for (const verifier::Fact* fact = path.last(); fact != nullptr; fact = fact->previous)
            ASSERT_TRUE(random.model.holds(fact->term)) << "seed " << seed;
        for (int i = 0; i < 5; ++i) {
            ASSERT_FALSE(path.is_evident(!true_statement(random))) << "seed " << seed;
            const auto [term, value] = random.integer(1);
            ASSERT_TRUE(path.bounds(term).contains(value)) << "seed " << seed;
        }
    }
}

TEST(Prover, AgreesWithArithmeticWhereEverySymbolIsFixed) {
    int decided = 0;
    for (unsigned seed = 0; seed < 120; ++seed) {
        RandomTerms random(seed);
        verifier::FactArena arena;
        verifier::Path path(arena);
        // Fixed by one long sum, which intervals cannot take apart, so that the solver has to.
        Term code = random.terms.number(0);
        for (const Sample& symbol : random.symbols)
            code = code * 1000 + symbol.term;
        path.add(verifier::Fact::Kind::Assumption, equal(code, random.model.value(code)));
        const Term statement = true_statement(random);

        verifier::Prover prover;
        ASSERT_FALSE(prover.find(path, statement, verifier::Stakes::Check).is_impossible())
            << "seed " << seed;
        const verifier::Finding denial = prover.find(path, !statement, verifier::Stakes::Check);
        ASSERT_FALSE(denial.is_possible()) << "seed " << seed;
        decided += denial.is_impossible() ? 1 : 0;
    }
    EXPECT_GT(decided, 100);
}

TEST(Prover, CallsUpAReserveFactThatAProofNeeds) {
    Terms terms;
    verifier::FactArena arena;
    verifier::Path path(arena);
    const Term a = terms.symbol({}, {.is_address = true});
    const Term b = terms.symbol({}, {.is_address = true});
    path.add(verifier::Fact::Kind::Reserve, a + 4 <= b || b + 4 <= a);
    verifier::Prover prover;
    EXPECT_TRUE(prover.find(path, equal(a + 2, b), verifier::Stakes::Error).is_impossible());
    EXPECT_TRUE(prover.find(path, equal(a + 4, b), verifier::Stakes::Error).is_possible());
}

TEST(Prover, RepairsAModelWithoutBreakingAnOlderFactAboutTheSameElement) {
    Terms terms;
    verifier::FactArena arena;
    verifier::Path path(arena);
    const Term array = terms.function({});
    const Term index = terms.symbol({0, 9});
    path.add(verifier::Fact::Kind::Assumption, equal(smt::apply(array, std::array{index}), 0));
    verifier::Prover prover;
    ASSERT_TRUE(prover.find(path, terms.truth(true), verifier::Stakes::Error).is_possible());
    const Term goal = equal(smt::apply(array, std::array{terms.number(0)}), 5);
    const verifier::Finding finding = prover.find(path, goal, verifier::Stakes::Error);
    ASSERT_TRUE(finding.is_possible());
    EXPECT_TRUE(finding.model->holds(goal && path.last()->term));
}

TEST(Prover, BuildsADeferredFactOnlyWhereItsPremiseHoldsAndItsPathLeads) {
    using verifier::Stakes;
    Terms terms;
    verifier::FactArena arena;
    const Term x = terms.symbol({});
    const Term premise = terms.flag();
    const Term decision = terms.flag();
    verifier::Path path(arena);
    verifier::Path other = path;
    path.add(verifier::Fact::Kind::Decision, decision);
    other.add(verifier::Fact::Kind::Decision, !decision);
    path.defer(premise, {1, [x](const Model& model) { return model.value(x) == 7 ? !equal(x, 7) : Term(); }});
    path.join(other, terms);
    verifier::Prover prover;
    EXPECT_TRUE(prover.find(path, equal(x, 7) && premise && decision, Stakes::Error).is_impossible());
    EXPECT_TRUE(prover.find(path, equal(x, 7) && premise, Stakes::Error).is_possible());
    EXPECT_TRUE(prover.find(path, equal(x, 7) && decision, Stakes::Error).is_possible());
}

} // namespace
} // namespace gradus::smt
