#include "static/pcsp/decimation.h"

#include <gmock/gmock.h>

namespace gradus::pcsp {
namespace {

const Spend spend_freely = [](uint64_t) {};

/// As in DIMACS: variables count from 1, and a negative number denies one.
Cnf cnf_of(size_t variables, const std::vector<std::vector<int>>& clauses) {
    Cnf cnf{variables};
    for (const std::vector<int>& numbers : clauses) {
        cnf.clauses.emplace_back();
        for (const int number : numbers)
            cnf.clauses.back().push_back({static_cast<uint32_t>(std::abs(number) - 1), number > 0});
    }
    return cnf;
}

/// It has the solution in which every variable is true.
Cnf random_three_sat(size_t variables, size_t clauses, Random& random) {
    Cnf cnf{variables};
    while (cnf.clauses.size() < clauses) {
        Disjunction clause(3);
        for (Literal& literal : clause)
            literal = {static_cast<uint32_t>(random() % variables), random() % 2 == 0};
        if (tidy(clause) && clause.size() == 3 && std::ranges::any_of(clause, &Literal::is_positive))
            cnf.clauses.push_back(clause);
    }
    return cnf;
}

bool is_solved_by(const Cnf& cnf, const Assignment& values) {
    return std::ranges::all_of(cnf.clauses, [&](const Disjunction& clause) {
        return std::ranges::any_of(clause,
                                   [&](Literal each) { return values[each.variable] == each.is_positive; });
    });
}

TEST(Surveys, AreExactOnATree) {
    Random random(1);
    const auto biases =
        propagate_surveys(cnf_of(5, {{1}, {-1, -2}, {2, 3}, {3, 4, 5}}), random, spend_freely);
    ASSERT_TRUE(biases);
    const std::vector<std::pair<double, double>> expected = {{1, 0}, {0, 1}, {1, 0}, {0, 0}, {0, 0}};
    for (size_t i = 0; i < expected.size(); ++i) {
        EXPECT_NEAR((*biases)[i].to_true, expected[i].first, 0.02) << i;
        EXPECT_NEAR((*biases)[i].to_false, expected[i].second, 0.02) << i;
    }
}

TEST(Surveys, SayNothingOfALooseProblem) {
    Random random(1);
    const auto biases = propagate_surveys(random_three_sat(100, 200, random), random, spend_freely);
    ASSERT_TRUE(biases);
    for (const Bias& bias : *biases)
        EXPECT_LT(bias.to_true + bias.to_false, 0.02);
}

TEST(Surveys, PointToTheSolutionOfATightProblem) {
    Random random(1);
    const auto biases = propagate_surveys(random_three_sat(200, 1600, random), random, spend_freely);
    ASSERT_TRUE(biases);
    EXPECT_GT(std::ranges::count_if(*biases, [](const Bias& bias) { return bias.to_true > 0.9; }), 150);
    EXPECT_EQ(std::ranges::count_if(*biases, [](const Bias& bias) { return bias.to_false > 0.9; }), 0);
}

TEST(Decimation, GivesSolutionsThatContradictEachOther) {
    Random random(1);
    const Cnf cnf = random_three_sat(40, 140, random);
    const std::vector<Assignment> solutions = decimate(cnf, 6, random, spend_freely);
    ASSERT_EQ(solutions.size(), 6);
    for (size_t i = 0; i < solutions.size(); ++i) {
        EXPECT_TRUE(is_solved_by(cnf, solutions[i]));
        for (size_t j = 0; j < i; ++j)
            EXPECT_FALSE(std::ranges::equal(solutions[i], solutions[j],
                                            [](auto a, auto b) { return !a || !b || a == b; }));
    }
}

TEST(Decimation, DropsWhatNoClauseNeeds) {
    Random random(1);
    const Assignment solution = decimate(cnf_of(4, {{1}, {1, 2}, {2, 3}}), 1, random, spend_freely).at(0);
    EXPECT_EQ(solution[0], true);
    EXPECT_NE(solution[1].has_value(), solution[2].has_value());
    EXPECT_FALSE(solution[3].has_value());
}

TEST(PlainEnumeration, GivesEverySolutionOnce) {
    EXPECT_EQ(enumerate_plainly(cnf_of(3, {{1, 2}, {-1, 3}}), 100, spend_freely).size(), 4);
}

TEST(BooleanSearch, NamesOnlyTheClausesThatClash) {
    const SearchResult result =
        search(cnf_of(4, {{3, 4}, {1, 2}, {-1, 2}, {1, -2}, {-1, -2}}), choose_least, spend_freely);
    EXPECT_FALSE(result.solution);
    EXPECT_THAT(result.core, testing::ElementsAre(1, 2, 3, 4));
}

} // namespace
} // namespace gradus::pcsp
