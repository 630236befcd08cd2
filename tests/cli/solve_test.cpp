#include "tests/cli/command_line_test.h"
#include "tests/support/repeated.h"

#include <regex>

namespace gradus::tests {
namespace {

using testing::StartsWith;

const std::filesystem::path problem_folder = std::filesystem::path(GRADUS_SOURCE_DIR) / "tests/problems";

class SolveTest : public CommandLineTest {
protected:
    Outcome solve(const std::string& text, Arguments options = {"--engine", "synthesis"}) {
        write("p.smt2", text);
        options.insert(options.begin(), {"solve", "p.smt2"});
        return gradus(options);
    }
};

TEST_F(SolveTest, AnswersEachProblemAsItSays) {
    size_t count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(problem_folder)) {
        const bool is_satisfiable = read_file(entry.path()).starts_with("; expect: sat\n");
        EXPECT_THAT(gradus({"solve", entry.path(), "--engine", "synthesis"}),
                    Ends(is_satisfiable ? 0 : 1,
                         StartsWith(is_satisfiable ? "sat\n(define-fun " : "unsat\n; line "), ""))
            << entry.path();
        ++count;
    }
    EXPECT_GE(count, 10);
}

TEST_F(SolveTest, EveryEngineGivesEvidence) {
    for (const Arguments& options :
         std::vector<Arguments>{{},
                                {"--engine", "spacer"},
                                {"--engine", "learner", "--enumerate", "sat", "--candidates", "4"}}) {
        EXPECT_THAT(solve(read_file(problem_folder / "mccarthy.smt2"), options),
                    Ends(0, StartsWith("sat\n(define-fun |f returns| ((x0 Int) (x1 Int)) Bool\n"), ""));
        EXPECT_THAT(solve(read_file(problem_folder / "fibonacci.smt2"), options),
                    Ends(1, HasSubstr("; line 9: n = 6, a = 5, b = 3\n"), ""));
    }
}

TEST_F(SolveTest, PrintsASolutionInTheProblemsNames) {
    EXPECT_THAT(solve(read_file(problem_folder / "strides.sl")),
                Prints("sat\n(define-fun Inv ((x Int) (up Bool)) Bool\n  (= (mod x 5) 3))\n"));
    EXPECT_THAT(
        solve("(declare-fun x0 (Int) Bool) (assert (forall ((n Int)) (= (x0 n) (>= n 0)))) (check-sat)"),
        Prints("sat\n(define-fun x0 ((x1 Int)) Bool\n  (>= x1 0))\n"));
}

TEST_F(SolveTest, APrintedSolutionCanStandForTheDeclaration) {
    for (const char* name : {"mccarthy.smt2", "thermostat.smt2", "every_third.smt2"}) {
        const std::string problem = read_file(problem_folder / name);
        const std::string solution = solve(problem).out.substr(std::string("sat\n").size());
        EXPECT_THAT(solve(std::regex_replace(problem, std::regex("\\(declare-fun .*"), solution)),
                    Prints("sat\n"))
            << name;
    }
}

TEST_F(SolveTest, PrintedInstancesContradictEachOther) {
    const std::string instances =
        solve(read_file(problem_folder / "fuel.smt2")).out.substr(std::string("unsat\n").size());
    EXPECT_THAT(solve("(declare-fun running (Int) Bool) (declare-fun coasts (Int) Bool)\n" + instances +
                      "(check-sat)"),
                Ends(1, StartsWith("unsat\n"), ""));
}

TEST_F(SolveTest, OperatorsMeanWhatTheStandardSays) {
    const auto claim = [&](const std::string& formula) {
        return solve("(define-sort N () Int) (define-fun twice ((x N)) N (* 2 x))"
                     "(assert (forall ((x Int) (b Bool)) (=> (and (<= (- 7) x (- 7)) b) " +
                     formula + "))) (check-sat)")
            .status;
    };
    EXPECT_EQ(
        claim("(and (= (div x 2) (div (- 7) 2) (- 4)) (= (div x (- 2)) 4) (= (mod x (- 2)) (mod (- 7) 2) 1)"
              "(= (abs x) 7) (= (- x 1 2) (- 010)) (distinct x 1 2) (not (distinct x 1 x)) (xor b b b)"
              "(=> false b false) ((_ divisible 7) x) (let ((x 1) (y x)) (= (twice y) (- 14))) (> 1 0 x))"),
        0);
    EXPECT_EQ(claim("(= (div x 2) (- 3))"), 1);
}

TEST_F(SolveTest, SaysWhenItGivesUp) {
    const std::string far = "(declare-fun p (Int) Bool) (assert (p 0)) (assert (not (p 1000000000)))"
                            "(assert (forall ((x Int)) (=> (p x) (p (+ x 1))))) (check-sat)";
    EXPECT_THAT(solve(far, {"--timeout", "0.2"}),
                Ends(1, "unknown\n", AllOf(HasSubstr("0.2 seconds"), HasSubstr("[undecided]"))));
    EXPECT_THAT(solve(far, {"--work", "20000"}), Ends(1, "unknown\n", HasSubstr("no engine could decide")));
    EXPECT_THAT(solve(read_file(problem_folder / "fuel.smt2"), {"--engine", "spacer"}),
                Ends(1, "unknown\n", HasSubstr("[undecided]")));
}

TEST_F(SolveTest, RefusesWhatItCannotRead) {
    const std::vector<std::pair<std::string, std::string>> refusals = {
        {"", "1:1: error: the problem ends without"},
        {"(assert true)\n (assert (and true)", "2:2: error: this '(' is never closed"},
        {"(declare-fun p (Real) Bool)", "1:17: error: the only sorts are Int and Bool"},
        {"(declare-const n Int)", "1:18: error: only predicates"},
        {"(assert (q 1))", "1:10: error: 'q' is not declared"},
        {"(assert (< true 1))", "1:12: error: expected an Int"},
        {"(declare-fun p (Int) Bool) (assert (p 1 2))", "1:37: error: 'p' takes 1 argument, not 2"},
        {"(assert (exists ((x Int)) (> x 0)))", "1:10: error: a quantifier must act as a 'forall'"},
        {"(assert (= true (forall ((x Int)) (> x 0))))", "1:18: error: a quantifier must"},
        {"(assert (forall ((x Int)) (= (div 1 x) 1)))", "1:37: error: a divisor must be a constant"},
        {"(synth-inv i ((x Int))) (declare-fun c (Int) Bool) (check-synth)",
         "1:26: error: 'declare-fun' is not supported in SyGuS"},
        {"(declare-rel q ()) (assert q) (query q)", "1:21: error: 'assert' is not supported beside 'query'"},
        {"(declare-fun mod (Int) Bool)", "1:14: error: 'mod' is an operator"},
        {"(define-fun f () Bool f)", "1:23: error: 'f' is not declared"},
        {"(synth-inv i ((x Int)) ((B Bool)) ((B Bool (true))))", "1:24: error: a grammar is not supported"},
        {"(push 1)", "1:2: error: the command 'push' is not supported"},
        {"(check-sat) (assert false)", "1:14: error: a file holds one problem"},
        {repeated("(", 1'000'000), "error: this nests more than 20000 deep"},
        {"(assert (> 1" + repeated("0", 100'000) + " 0))", "1:12: error: this number has more than"},
        {"(assert (let ((a 99)) " + repeated("(let ((a (* a a))) ", 64) + "true" + repeated(")", 66),
         "this number has more than"},
    };
    for (const auto& [text, reason] : refusals)
        EXPECT_THAT(solve(text), IsRefused(reason));
    EXPECT_THAT(gradus({"solve", "missing.sl"}), IsRefused("cannot read 'missing.sl'"));
    EXPECT_THAT(gradus({"solve"}), IsRefused("FILE is required"));
}

TEST_F(SolveTest, SharesDefinitionsAndTakesAConstantDivisorThroughOne) {
    std::string text = "(define-fun divides ((k Int) (x Int)) Bool (= (mod x k) 0)) (define-fun d0 () Int 1)";
    for (int i = 1; i <= 40; ++i)
        text += "(define-fun d" + std::to_string(i) + " () Int (+ d" + std::to_string(i - 1) + " d" +
                std::to_string(i - 1) + "))";
    EXPECT_THAT(solve(text + "(assert (divides 2 d40)) (check-sat)"), Prints("sat\n"));
    EXPECT_THAT(solve(text + "(assert (divides 3 d40)) (check-sat)"), Ends(1, HasSubstr("unsat\n"), ""));
}

TEST_F(SolveTest, TakesDeepNestingHugeNumbersAndWindowsText) {
    const std::string huge = "1" + repeated("0", 500);
    EXPECT_THAT(solve("\xEF\xBB\xBF; a comment\r\n(declare-fun p (Int) Bool)\r\n(assert (p " + huge +
                      "))\r\n"
                      "(assert (forall ((x Int)) (=> (p x) (< " +
                      repeated("(+ 1 ", 15'000) + "x" + repeated(")", 15'000) + " 0))))\r\n(check-sat)"),
                Ends(1, HasSubstr("; line 4: x = " + huge + "\n"), ""));
}

} // namespace
} // namespace gradus::tests
