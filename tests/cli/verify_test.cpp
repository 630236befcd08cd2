#include "tests/cli/command_line_test.h"

#include <nlohmann/json.hpp>

namespace gradus::tests {
namespace {

using nlohmann::json;
using Verify = CommandLineTest;

/// `twice` is proved, and the read in `first` stays checked.
const std::string partly_proved = R"(int twice(int x)
//@ requires 0 <= x && x < 100;
//@ ensures \result == 2 * x;
{
    return x + x;
}
int first(int *p) { return *p; }
void idle(void) {}
)";

TEST_F(Verify, EndsWithALineForEachFunction) {
    write("a.c", partly_proved);
    EXPECT_THAT(gradus({"verify", "a.c"}), Prints("function  proved  checked  failed  checks left\n"
                                                  "twice          2        0       0\n"
                                                  "first          0        1       0  1 ownership\n"
                                                  "idle           0        0       0\n"
                                                  "total          2        1       0  1 ownership\n"));
}

TEST_F(Verify, ProvesALongRowOfBranches) {
    std::string program = "//@ requires acc(*p) && 0 <= *p && *p <= 100 && 0 <= x && x <= 1000;\n"
                          "//@ ensures acc(*p) && *p <= 100 && 0 <= \\result && \\result <= 200 * 1000;\n"
                          "int f(int *p, int x) {\nint sum = 0;\n";
    for (int i = 0; i < 200; ++i)
        program += "if (x > " + std::to_string(i) + " && *p < 100) { sum += x; ++*p; }\n";
    write("a.c", program + "return sum;\n}\n");
    EXPECT_THAT(gradus({"verify", "--strict", "a.c"}), Ends(0, HasSubstr("total"), ""));
}

TEST_F(Verify, ListsTheRemainingChecksOnRequest) {
    write("a.c", partly_proved);
    EXPECT_THAT(gradus({"verify", "--show-checks", "a.c"}).out,
                AllOf(HasSubstr("a.c:7:28: checked: *p [ownership]\n    7 | int first(int *p)"),
                      Not(HasSubstr("x + x"))));
}

TEST_F(Verify, RejectsAFalseClaimWithACounterexample) {
    write("a.c", wrong_program);
    EXPECT_THAT(gradus({"verify", "a.c"}),
                Ends(1, ContainsRegex("next +1 +0 +1"),
                     AllOf(ContainsRegex("a.c:3:13: error: .*\\[ensures\\]"), HasSubstr("counterexample: "),
                           Not(HasSubstr("\x1b")))));
}

TEST_F(Verify, StrictRejectsARemainingCheck) {
    write("a.c", partly_proved);
    EXPECT_THAT(gradus({"verify", "--strict", "a.c"}),
                Ends(1, ContainsRegex("first +0 +0 +1"), HasSubstr("a.c:7:28: error: ")));
}

TEST_F(Verify, ReportsOnlyTheChosenFunction) {
    write("a.c", partly_proved);
    EXPECT_THAT(gradus({"verify", "--strict", "--function", "twice", "a.c"}),
                Ends(0, AllOf(ContainsRegex("total +2 +0 +0"), Not(HasSubstr("first"))), ""));
    EXPECT_THAT(gradus({"verify", "--function", "thrice", "a.c"}), IsRefused("no function named 'thrice'"));
}

TEST_F(Verify, GivesTheSameReportOnAnyNumberOfCores) {
    write("a.c", partly_proved + wrong_program);
    const Outcome serial = gradus({"verify", "-j1", "a.c"});
    EXPECT_THAT(gradus({"verify", "a.c", "-j", "4"}), Ends(1, serial.out, serial.err));
}

TEST_F(Verify, TakesSeveralFiles) {
    write("a.c", partly_proved);
    write("b.c", wrong_program);
    EXPECT_THAT(gradus({"verify", "a.c", "b.c"}),
                Ends(1, ContainsRegex("a.c:\n  twice .*b.c:\n  next "), HasSubstr("b.c:3:")));
}

TEST_F(Verify, PrintsTheIrOnRequest) {
    write("a.c", partly_proved);
    EXPECT_THAT(gradus({"verify", "--print-ir", "a.c"}), Ends(0, ContainsRegex("x \\+ x.*\ntotal "), ""));
}

TEST_F(Verify, JsonHasTheDocumentedFields) {
    write("a.c", partly_proved);
    const Outcome outcome = gradus({"verify", "--format", "json", "a.c"});
    ASSERT_THAT(outcome, Ends(0, testing::_, ""));
    const json report = json::parse(outcome.out);
    EXPECT_EQ(report["summary"], R"({"proved": 2, "checked": 1, "tested": 0, "failed": 0})"_json);
    EXPECT_EQ(report["obligations"][2], R"({"file": "a.c", "line": 7, "column": 28, "function": "first",
        "kind": "ownership", "status": "checked", "text": "*p"})"_json);
    EXPECT_EQ(report["functions"][1], R"({"file": "a.c", "line": 7, "column": 5, "name": "first",
        "kind": "function", "proved": 0, "checked": 1, "tested": 0, "failed": 0})"_json);
    EXPECT_EQ(report["diagnostics"], json::array());
}

TEST_F(Verify, JsonReportsBadInputToo) {
    write("ill-typed.c", "int f(void) {\n    return y;\n}\n");
    const Outcome outcome = gradus({"verify", "--format=json", "ill-typed.c", "missing\xFF.c"});
    ASSERT_THAT(outcome, Ends(2, testing::_, ""));
    const json report = json::parse(outcome.out);
    EXPECT_EQ(report["obligations"], json::array());
    ASSERT_EQ(report["diagnostics"].size(), 2);
    EXPECT_EQ(report["diagnostics"][0]["line"], 2);
    EXPECT_EQ(report["diagnostics"][1]["severity"], "error");
}

} // namespace
} // namespace gradus::tests
