#include "static/pcsp/lattice.h"
#include "static/pcsp/solve.h"
#include "static/pcsp/validation.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace gradus::pcsp {
namespace {

class Pcsp : public testing::Test {
protected:
    Term integer() { return terms.symbol(smt::Interval::of_width(32, true)); }

    /// Gives what applies it.
    auto unknown(size_t arity) {
        Unknown added{terms.function({0, 1})};
        std::generate_n(std::back_inserter(added.parameters), arity, [&] { return integer(); });
        problem.unknowns.push_back(added);
        return [added](std::initializer_list<Term> arguments) { return added.of(arguments); };
    }

    [[nodiscard]] Term parameter(size_t i) const { return problem.unknowns[0].parameters[i]; }

    smt::Terms terms;
    Problem problem{terms};
    const Term zero = terms.number(0);
    const Term n = integer(), i = integer(), sum = integer();
};

TEST_F(Pcsp, FindsFactsWithoutAGoal) {
    const auto loop = unknown(3);
    const Term byte = smt::apply(terms.function({0, 255}), std::array{i});
    problem.clauses = {implies(within(n, {0, 65536}), loop({n, zero, zero})),
                       implies(loop({n, i, sum}) && i < n, loop({n, i + 1, sum + byte})),
                       implies(loop({n, i, sum}), sum < zero)};
    EXPECT_THAT(inductive_facts(problem, {})[0],
                testing::UnorderedElementsAre(zero <= parameter(2), parameter(2) <= parameter(1) * 255,
                                              parameter(1) <= parameter(0),
                                              parameter(0) <= terms.number(65536)));
}

TEST_F(Pcsp, KeepsOnlyWhatTheGoalNeeds) {
    const auto loop = unknown(3);
    problem.clauses = {
        implies(within(n, {0, 1'000'000}), loop({n, zero, terms.number(14)})),
        implies(loop({n, i, sum}), implies(i < n, loop({n, i + 1, sum + 3})) && !equal(sum, i * 3))};
    EXPECT_THAT(solve(problem, {}).solution,
                testing::ElementsAre(equal(parameter(2), parameter(1) * 3 + 14)));
}

TEST_F(Pcsp, BuildsOnKnownFacts) {
    const auto loop = unknown(2);
    problem.clauses = {loop({zero, zero}), implies(loop({i, sum}) && i < n, loop({i + 1, sum + i})),
                       implies(loop({i, sum}), zero <= sum)};
    const std::vector<Term> known = {zero <= parameter(0), zero <= parameter(1)};
    EXPECT_THAT(solve(problem, {.known = {known}}).solution, testing::ElementsAre(terms.all_of(known)));
    EXPECT_NE(solve(problem, {.known = {{terms.truth(false)}}}).answer, Answer::Satisfiable)
        << "they are validated too";
}

TEST_F(Pcsp, RefutesThroughMemoryAndProducts) {
    const auto loop = unknown(1);
    const Term read = smt::apply(terms.function({0, 9}), std::array{i});
    problem.clauses = {loop({zero}), implies(loop({i}) && i < terms.number(100), loop({i + read * read})),
                       !loop({terms.number(58)})};
    const Result result = solve(problem, {.work = 2'000'000});
    EXPECT_EQ(result.answer, Answer::Unsatisfiable);
    EXPECT_GE(result.refutation.size(), 4);
}

TEST_F(Pcsp, StopsWhenItsWorkIsSpent) {
    const auto loop = unknown(1);
    problem.clauses = {loop({zero}), implies(loop({i}) && i < n, loop({i + 1})),
                       !loop({terms.number(1'000'000'000)})};
    const Result result = solve(problem, {.work = 50'000});
    EXPECT_EQ(result.answer, Answer::Unknown);
    EXPECT_LT(result.work, 60'000);
}

TEST_F(Pcsp, ValidationRejectsWrongAnswers) {
    const auto natural = unknown(1);
    problem.clauses = {implies(zero <= i, natural({i})), implies(natural({i}), !equal(i, -2))};
    smt::Solver solver(smt::Solver::Theory::Linear);
    EXPECT_TRUE(satisfies(problem, {terms.number(-1) <= parameter(0)}, solver));
    EXPECT_FALSE(satisfies(problem, {zero < parameter(0)}, solver));
    EXPECT_FALSE(satisfies(problem, {terms.number(-2) <= parameter(0)}, solver));
    EXPECT_FALSE(satisfies(problem, {i <= parameter(0)}, solver)) << "some `i` makes it true everywhere";
    std::vector<Instance> instances = {{0, {{i, -2}}}, {1, {{i, -2}}}};
    EXPECT_FALSE(refutes(problem, instances, solver));
}

TEST_F(Pcsp, ALatticeKnowsEqualitiesAndCongruences) {
    Lattice lattice(std::array{n, i, sum});
    for (const Point& point : {Point{1, 0, 5}, Point{7, 1, 7}, Point{-3, 4, 13}, Point{5, 0, 5}})
        lattice.add(point);
    EXPECT_THAT(lattice.facts(2), testing::ElementsAre(equal(sum, i * 2 + 5), equal(modulo(n, 2), 1)));
}

/// Three unknowns over 0, 1 and 2, so that all their meanings can be tried.
class FiniteProblem {
public:
    static constexpr int unknowns = 3, values = 3;

    /// Within a property.
    FiniteProblem() {
        for (int each = 0; each < unknowns; ++each)
            problem.unknowns.push_back({terms_.function({0, 1}), {terms_.symbol({0, values - 1})}});
        const bool is_horn = pick(2) == 0;
        for (int count = 3 + pick(4); count > 0; --count) {
            const Term body = formula(2, is_horn) && comparison();
            problem.clauses.push_back(implies(body, !is_horn      ? formula(1, false)
                                                    : pick(4) > 0 ? application()
                                                                  : comparison()));
        }
    }

    [[nodiscard]] bool has_solution() const {
        for (unsigned truths = 0; truths < 1U << unknowns * values; ++truths)
            if (is_solved_by(truths))
                return true;
        return false;
    }

private:
    static int pick(int count) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count)); }

    Term number() {
        const std::array choices = {x_, y_, terms_.number(pick(values)), modulo(x_ + y_ + 1, values),
                                    floor_divide(x_ + 2, 2)};
        return choices.at(pick(choices.size()));
    }
    Term application() {
        const Term argument = number();
        return problem.unknowns[pick(unknowns)].of({&argument, 1});
    }
    Term comparison() {
        const Term left = number();
        return pick(2) == 0 ? left <= number() : !equal(left, number());
    }
    Term formula(int depth, bool is_monotone) {
        if (depth == 0 || pick(3) == 0)
            return pick(3) == 0 ? comparison() : application();
        const Term a = formula(depth - 1, is_monotone);
        const Term b = formula(depth - 1, is_monotone);
        const std::array choices = {a && b, a || b, a && !b,
                                    equal(select(a, x_, y_), select(b, y_, terms_.number(1)))};
        return choices.at(pick(is_monotone ? 2 : choices.size()));
    }

    [[nodiscard]] bool is_solved_by(unsigned truths) const {
        smt::Model meanings;
        for (const Unknown& unknown : problem.unknowns)
            for (int value = 0; value < values; ++value, truths /= 2)
                meanings.assign(smt::apply(unknown.function, std::array{problem.terms.number(value)}),
                                truths % 2);
        for (int point = 0; point < values * values; ++point) {
            smt::Model model = meanings;
            model.assign(x_, point / values);
            model.assign(y_, point % values);
            if (!std::ranges::all_of(problem.clauses, [&](Term clause) { return model.holds(clause); }))
                return false;
        }
        return true;
    }

    smt::Terms terms_;
    const Term x_ = terms_.symbol({0, values - 1}), y_ = terms_.symbol({0, values - 1});

public:
    Problem problem{terms_};
};

TEST(PcspProperty, AgreesWithBruteForce) {
    std::map<Answer, unsigned> counts;
    const auto agrees = [&] {
        const FiniteProblem finite;
        const Options options{.engine = *rc::gen::element(Engine::Synthesis, Engine::Synthesis,
                                                          Engine::Spacer, Engine::SpacerWithFacts),
                              .enumeration = *rc::gen::element(Enumeration::Decimation, Enumeration::Plain),
                              .analyses = *rc::gen::arbitrary<bool>(),
                              .work = 2'000'000,
                              .may_quantify = *rc::gen::arbitrary<bool>()};
        const Answer answer = solve(finite.problem, options).answer;
        ++counts[answer];
        RC_ASSERT(answer == (finite.has_solution() ? Answer::Satisfiable : Answer::Unsatisfiable) ||
                  (answer == Answer::Unknown && options.engine != Engine::Synthesis));
    };
    rc::detail::TestParams parameters;
    parameters.seed = 1;
    parameters.maxSuccess = 150;
    const rc::detail::TestResult result =
        rc::detail::checkTestable(agrees, rc::detail::TestMetadata(), parameters);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
    EXPECT_GE(counts[Answer::Satisfiable], 20);
    EXPECT_GE(counts[Answer::Unsatisfiable], 20);
}

} // namespace
} // namespace gradus::pcsp
