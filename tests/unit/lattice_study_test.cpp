#include "frontend/frontend.h"
#include "pbt/lattice/csv.h"
#include "pbt/lattice/page.h"
#include "pbt/lattice/refusal.h"
#include "pbt/lattice/size.h"
#include "pbt/lattice/summary.h"

#include <gmock/gmock.h>

namespace gradus::lattice {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;

/// `main` exits with what `next` returns, and nothing calls `idle`.
std::string program(const std::string& next = "x + 1", const std::string& idle = "0") {
    return "//@ requires 0 <= x && x < 9; ensures \\result > x;\nint next(int x) { return " + next + "; }\n" +
           "//@ requires true; ensures \\result == 0;\nint idle(void) { return " + idle + "; }\n" +
           "int main(void) { return next(1); }\n";
}

class LatticeStudy : public testing::Test {
protected:
    const ir::Module& read(const std::string& text) {
        ir::Diagnostics diagnostics;
        module = frontend::read_module(ir::SourceFile{"a.c", text}, {}, files, diagnostics);
        if (module == nullptr)
            throw std::invalid_argument(diagnostics.front().message);
        return *module;
    }

    Evaluation against_program(const std::string& variant) {
        return Evaluator(read(program()), {.times = false}).evaluate(variant, false);
    }

    /// Two paths through two elements, with made-up results.
    static Study made_up_study() {
        const auto variant = [](unsigned checks) {
            return Evaluation{{StaticOutcome::Verified, DynamicOutcome::Passed, 1, checks, 0, 2.5}};
        };
        return {.file = "<a>&.c",
                .elements = {{.owner = "f", .keyword = "requires", .line = 3, .text = "g(a, \"<b>\")"},
                             {.owner = "f", .keyword = "ensures", .line = 4, .text = "x"}},
                .paths = {{0, 1}, {1, 0}},
                .variants = {variant(8), variant(2), variant(0), variant(6)},
                .first_step_of = {{1, 0}, {1, 1}, {1, 2}, {2, 1}},
                .variant_at = {{0, 1, 2}, {0, 3, 2}}};
    }

private:
    ir::SourceFiles files;
    std::unique_ptr<ir::Module> module;
};

TEST_F(LatticeStudy, APathAddsPrecisionAfterItsConjuncts) {
    const std::vector<Element> elements = {{}, {}, {.prerequisites = {0, 1}}, {}};
    std::set<Path> distinct;
    for (unsigned number = 1; number <= 200; ++number) {
        const Path path = sample_path(elements, 7, number);
        ASSERT_THAT(path, UnorderedElementsAre(0, 1, 2, 3));
        const Subset before = subset_at(path, static_cast<size_t>(std::ranges::find(path, 2) - path.begin()));
        EXPECT_TRUE(before[0] && before[1]);
        EXPECT_EQ(path, sample_path(elements, 7, number));
        distinct.insert(path);
    }
    EXPECT_EQ(distinct.size(), 8U);
}

TEST_F(LatticeStudy, TimedStepsAreEvenlySpaced) {
    EXPECT_THAT(spaced_steps(10, 0), IsEmpty());
    EXPECT_THAT(spaced_steps(10, 1), ElementsAre(10));
    EXPECT_THAT(spaced_steps(10, 4), ElementsAre(0, 3, 7, 10));
    EXPECT_THAT(spaced_steps(2, 99), ElementsAre(0, 1, 2));
}

TEST_F(LatticeStudy, TheSizeReplacesAMacroOrAnInitialValue) {
    EXPECT_EQ(with_size(read("#define N (1 + 2) // n\r\nint a[N];"), "N", 8),
              "#define N 8 // n\r\nint a[N];");
    EXPECT_EQ(
        with_size(read("/* int n = 1; */ void f(int g(int, int)) { int n = g(1, 2), m; n = 3; }"), "n", 8),
        "/* int n = 1; */ void f(int g(int, int)) { int n = 8, m; n = 3; }");
    EXPECT_THAT([&] { with_size(read("#define n(x) x\nvoid f(int n) {}"), "n", 8); },
                ThrowsMessage<Refusal>(HasSubstr("has no macro or initialised variable 'n'")));
    EXPECT_THAT([&] { with_size(read("void f(void) { int n = 1; }\nvoid g(void) { int n = 2; }"), "n", 8); },
                ThrowsMessage<Refusal>(HasSubstr("lines 1 and 2")));
    EXPECT_THAT([&] { with_size(read("#define N 1 + \\\n2\nint a;"), "N", 8); },
                ThrowsMessage<Refusal>(HasSubstr("more than one line")));
}

TEST_F(LatticeStudy, ARejectedFunctionThatReturnedIsAStaticBreach) {
    const Evaluation result = against_program(program("x == 1 ? 2 : x"));
    EXPECT_EQ(result.verification, StaticOutcome::Breach);
    EXPECT_EQ(result.run, DynamicOutcome::Passed);
    EXPECT_THAT(result.detail, HasSubstr("line 1: 'next' is rejected: ensures"));
}

TEST_F(LatticeStudy, AFunctionThatNeverRanMayBeRejected) {
    const Evaluation result = against_program(program("x + 1", "1"));
    EXPECT_EQ(result.verification, StaticOutcome::Rejected);
    EXPECT_FALSE(result.is_breach());
}

TEST_F(LatticeStudy, ARunThatStopsOrDiffersIsADynamicBreach) {
    EXPECT_EQ(against_program(program()).run, DynamicOutcome::Passed);
    EXPECT_EQ(against_program(program("x + 2")).detail, "the interpreter exits with 3 instead of 2");
    EXPECT_EQ(against_program(program("x")).run, DynamicOutcome::Breach);
    EXPECT_EQ(against_program("int puts(const char*); int main(void) { puts(\"a\"); return 2; }").detail,
              "the interpreter prints something else");
}

TEST_F(LatticeStudy, AClaimThatNoRunChecksIsNoCheck) {
    const Evaluation result = against_program("//@ may_ensure \\result == 1;\nint one(void) { return 1; }\n"
                                              "int main(void) { /*@ passert true, 0.5, 0.9; @*/ return 2; }");
    EXPECT_EQ(result.verification, StaticOutcome::Verified);
    EXPECT_EQ(result.checked, 0U);
}

TEST_F(LatticeStudy, PathsShareTheirEnds) {
    size_t evaluated = 0;
    const Study study = run_study(read(program()), {.paths = 2, .timed_steps = 0}, {}, 2,
                                  [&](size_t, size_t) { ++evaluated; });
    EXPECT_EQ(study.last_step(), 8U);
    EXPECT_EQ(study.variant_at[0].front(), study.variant_at[1].front());
    EXPECT_EQ(study.variant_at[0].back(), study.variant_at[1].back());
    EXPECT_EQ(evaluated, study.variants.size());
    EXPECT_THAT(study.findings(), IsEmpty());
    EXPECT_EQ(study.at({2, 0}).checked, 1U);
    EXPECT_EQ(study.at({2, 8}).checked, 0U);
}

TEST_F(LatticeStudy, TablesHoldMediansAndMeanChanges) {
    const Study study = made_up_study();
    EXPECT_THAT(overview(study)[2], ElementsAre("1", "50%", "1", "4", "2.5"));
    EXPECT_THAT(strongest_elements(study)[1], ElementsAre("requires g(a, \"<b>\")", "f", "3", "-6.0"));
    EXPECT_THAT(strongest_elements(study)[2], ElementsAre("ensures x", "f", "4", "-2.0"));
}

TEST_F(LatticeStudy, UsersTextStaysText) {
    Study study = made_up_study();
    study.variants[3] = {{}, "<script>"};
    EXPECT_THAT(
        to_csv(study),
        AllOf(
            HasSubstr(
                "\n1,1,50.00,1,conjunct,f,3,\"requires g(a, \"\"<b>\"\")\",verified,passed,1,2,0,2.500,,,\n"),
            HasSubstr(",ensures x,fault,not run,,,,,,,<script>\n")));
    EXPECT_THAT(to_html(study, "<u>"),
                AllOf(HasSubstr("&#60;a&#62;&#38;.c"), HasSubstr("path 2, step 1: &#60;script&#62;"),
                      HasSubstr("g(a, &#34;&#60;b&#62;&#34;)"), Not(HasSubstr("<script")),
                      Not(HasSubstr("<u>"))));
}

} // namespace
} // namespace gradus::lattice
