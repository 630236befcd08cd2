#include "tests/cli/command_line_test.h"

#include <boost/algorithm/string/replace.hpp>

namespace gradus::tests {
namespace {

const std::string recorded_program = R"(int get(int *a, int i)
//@ requires 0 <= i && i < 4 && readable(a[0..4]);
//@ ensures \result == a[i];
{
    return a[i];
}

int mixed(int *p, int *q)
//@ requires ? && acc(*p);
{
    int first = *p;
    return first ^ *q;
}
)";

class Baseline : public CommandLineTest {
protected:
    void SetUp() override {
        write("src/a.c", recorded_program);
        ASSERT_THAT(gradus({"verify", "src/a.c", "--write-baseline", "proved.json"}),
                    Ends(0, testing::_, ""));
    }

    [[nodiscard]] Outcome compare(const std::string& file = "src/a.c") const {
        return gradus({"verify", file, "--baseline", "proved.json"});
    }

    [[nodiscard]] Outcome after_edit(const std::string& from, const std::string& to) const {
        EXPECT_THAT(recorded_program, HasSubstr(from));
        write("src/a.c", boost::replace_all_copy(recorded_program, from, to));
        return compare();
    }

    static auto Passes() { return Ends(0, testing::_, ""); }
    static auto Regresses(const std::string& message) {
        return Ends(1, HasSubstr("total"), HasSubstr(message));
    }
};

TEST_F(Baseline, HarmlessEditsPass) {
    EXPECT_THAT(compare(), Passes());
    EXPECT_THAT(after_edit("\n", "\r\n\r\n"), Passes());
    EXPECT_THAT(after_edit("a[i]", "a[ i ]"), Passes());
    EXPECT_THAT(after_edit("return a[i]", "return *(a + i)"), Passes());
    EXPECT_THAT(after_edit("int get(", "int renamed("), Passes());
    EXPECT_THAT(after_edit("int mixed(", "int added(int *r) { return *r; }\nint mixed("), Passes());
    EXPECT_THAT(after_edit("^ *q", "^ *q ^ q[1]"), Passes());
    EXPECT_THAT(after_edit("first = *p", "first = 0"), Passes());
    EXPECT_THAT(after_edit("acc(*p)", "acc(*p) && acc(*q)"), Passes());
    EXPECT_THAT(after_edit("    return a[i];", "    if (i == 0) return a[i];\n    return a[i];"), Passes());
}

TEST_F(Baseline, ALostProofFailsAtItsPlace) {
    EXPECT_THAT(after_edit("? && acc(*p)", "?"),
                Regresses("src/a.c:11:17: error: '*p' (ownership) is only checked, but the baseline has it "
                          "as proved [baseline]"));
    EXPECT_THAT(after_edit("0 <= i && i < 4", "? && 0 <= i"),
                Regresses("src/a.c:5:12: error: 'a[i]' (ownership)"));
    EXPECT_THAT(after_edit("first = *p", "first = p[1]"),
                Regresses("'p[1]' (ownership) is only checked, but the baseline has '*p' as proved"));
}

TEST_F(Baseline, AGainElsewhereDoesNotHideALoss) {
    EXPECT_THAT(after_edit("acc(*p)", "acc(*q)"), Regresses("'*p' (ownership)"));
}

TEST_F(Baseline, NewProofsDoNotHideALoss) {
    write("src/a.c", "int f(int x, int y)\n//@ requires ? && 0 <= x && x <= 100;\n{ return x * 255 + y; }\n");
    ASSERT_THAT(gradus({"verify", "src/a.c", "--write-baseline", "proved.json"}), Passes());
    write("src/a.c", "int f(int x, int y) { if (x == 1) return x * 255; return x * 255 + y; }\n");
    EXPECT_THAT(compare(), Regresses("a.c:1:58: error: 'x * 255'"));
    write("src/a.c", "int f(int x, int y) { for (int i = 0; i < 2; i++) y ^= i; return x * 256 + y; }\n");
    EXPECT_THAT(compare(), Regresses("'x * 256' (overflow) is only checked, but the baseline has 'x * 255'"));
}

TEST_F(Baseline, OtherEditsDoNotHideALoss) {
    for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
             {"//@ requires ? && d > 0;\nint f(int x, int d, int k) { return x / d ^ x / k; }",
              "int f(int x, int divisor) { return x / divisor; }"},
             {"//@ requires ? && i < 9;\nint f(int i, int j) { return i + 1 ^ j + 1; }",
              "//@ requires ? && column < 9;\nint f(int first, int column) { return first + 1 ^ column + 1; "
              "}"},
             {"//@ requires acc(*p) && *p > 0;\nint f(int* p) { return 1 / *p; }",
              "//@ requires acc(*p) && *p > 0;\n__attribute__((no_sanitize_address)) int f(int* p) { return "
              "1 / *p; }"},
             {"//@ requires acc(*p);\n//@ ensures ? && acc(*p) && *p == 1;\n"
              "void f(int* p, int a) { int t = g(); if (a) { *p = t; return; } *p = 1; }",
              "//@ requires acc(*p);\n//@ ensures acc(*p) && *p == 1;\n"
              "void f(int* p, int a) { int t = g(); if (a) { *p = t; return; } *p = t; }"}}) {
        write("src/a.c", "int g(void);\n" + before);
        ASSERT_EQ(gradus({"verify", "src/a.c", "--write-baseline", "proved.json"}).status, 0);
        write("src/a.c", "int g(void);\n" + after);
        EXPECT_THAT(compare(), Regresses("[baseline]")) << after;
    }
}

TEST_F(Baseline, ARewordedPromiseGetsAWarning) {
    EXPECT_THAT(after_edit("== a[i]", ">= a[i]"),
                Ends(0, testing::_, HasSubstr("warning: 'get' no longer claims")));
}

TEST_F(Baseline, FollowsNamesakesToAnotherFolderAndAFunctionToAnotherHeader) {
    const std::string weaker = boost::replace_all_copy(recorded_program, "? && acc(*p)", "?");
    write("src/0.c", "#include \"../old.h\"\nint mixed(int *p, int *q) { return *p ^ *q ^ low(p); }\n");
    write("old.h", "//@ requires ? && acc(*p);\nstatic inline int low(int *p) { return *p; }\n");
    ASSERT_THAT(gradus({"verify", "src/0.c", "--write-baseline", "proved.json"}), Passes());
    std::filesystem::remove_all(path("src"));
    write("lib/a.c", "#include \"../new.h\"\n" + weaker + "int use(int *p) { return low(p); }\n");
    write("new.h", "static inline int low(int *p) { return *p; }\n");
    EXPECT_THAT(compare("lib/a.c"), AllOf(Regresses("lib/a.c:12:17: error"), Regresses("new.h:1:40: error")));
}

TEST_F(Baseline, AProvedFunctionMustStayProved) {
    EXPECT_THAT(after_edit("    return a[i];", "    int unused = a[0] + a[1];\n    return a[i];"),
                Regresses("(overflow) is only checked, but the baseline has all of 'get' as proved"));
}

TEST_F(Baseline, DroppingAPromiseOrTrustingAFunctionFails) {
    EXPECT_THAT(after_edit("\\result == a[i]", "true"),
                Ends(1, testing::_, HasSubstr("'get' no longer claims '\\result == a[i]'")));
    EXPECT_THAT(after_edit("int mixed", "__attribute__((no_sanitize(\"address\"))) int mixed"),
                Regresses("'mixed' is now trusted"));
}

TEST_F(Baseline, FollowsAFunctionToAnotherFile) {
    std::filesystem::remove(path("src/a.c"));
    write("b.c", boost::replace_all_copy(recorded_program, "? && acc(*p)", "?"));
    EXPECT_THAT(compare("b.c"), Regresses("b.c:11:17"));
}

TEST_F(Baseline, ACallerDoesNotVouchForItsCallee) {
    const std::string header =
        "//@ requires ? && acc(*p);\n//@ ensures ? && acc(*p) && *p == 0;\nvoid zero(int *p, int a);\n";
    const std::string definition = "void zero(int *p, int a) { *p = p[a]; *p = 0; }\n";
    const std::string caller = "void call(void) { int x; zero(&x, 0); }\n";
    write("old.h", header);
    write("old.c", "#include \"old.h\"\n" + definition);
    write("call.c", "#include \"old.h\"\n" + caller);
    ASSERT_THAT(gradus({"verify", "call.c", "--write-baseline", "proved.json"}), Passes());
    EXPECT_THAT(
        gradus({"verify", "old.c", "call.c", "--baseline", "proved.json", "--write-baseline", "proved.json"}),
        Passes());

    std::filesystem::rename(path("old.h"), path("new.h"));
    std::filesystem::remove(path("old.c"));
    write("new.c", "#include \"new.h\"\n" + definition);
    write("call.c", "#include \"new.h\"\n" + caller);
    EXPECT_THAT(gradus({"verify", "new.c", "call.c", "--baseline", "proved.json"}), Passes());
}

TEST_F(Baseline, TellsApartFunctionsOfOneNameInTwoFiles) {
    write("b.c", "static int mixed(int *p) { return *p; }\nint use(int *p) { return mixed(p); }\n");
    EXPECT_THAT(compare("b.c"), Ends(0, testing::_, HasSubstr("warning: nothing was compared")));
}

TEST_F(Baseline, AnUncheckedNamesakeDoesNotMakeAFunctionTrusted) {
    write("b.c", "__attribute__((no_sanitize_address)) static int mixed(int *p) { return *p; }\n"
                 "int use(int *p) { return mixed(p); }\n");
    write("src/a.c", boost::replace_all_copy(recorded_program, "first = *p", "first = 0"));
    EXPECT_THAT(gradus({"verify", "src/a.c", "b.c", "--baseline", "proved.json"}), Passes());
}

TEST_F(Baseline, RecordsAFunctionThatAnEarlierFileDeclaresAtTheSamePlace) {
    write("one.h", "//@ requires acc(*p) && *p == 0;\nint scaled(int *p)\n"
                   "#ifdef DEFINE\n{ return *p * 255; }\n#else\n;\n#endif\n");
    write("call.c", "#include \"one.h\"\nint call(int *p) { return scaled(p); }\n");
    write("one.c", "#define DEFINE\n#include \"one.h\"\n");
    ASSERT_THAT(gradus({"verify", "call.c", "one.c", "--write-baseline", "proved.json"}), Passes());
    EXPECT_THAT(read("proved.json"), HasSubstr("*p * 255"));
}

TEST_F(Baseline, ReadsFramingThatIsRecordedUnderTheKindOfItsClause) {
    write("src/a.c", "//@ requires acc(*p);\n//@ ensures acc(*p) && *p == 1;\nvoid f(int *p) { *p = 1; }\n");
    ASSERT_THAT(gradus({"verify", "src/a.c", "--write-baseline", "proved.json"}), Passes());
    ASSERT_THAT(read("proved.json"), HasSubstr("framing"));
    write("proved.json", boost::replace_all_copy(read("proved.json"), "framing", "ensures"));
    EXPECT_THAT(compare(), Passes());
}

TEST_F(Baseline, DoesNotDependOnTheCheckoutOrTheCurrentFolder) {
    write("other café/proved.json", read("proved.json"));
    write("other café/src/a.c", boost::replace_all_copy(recorded_program, "? && acc(*p)", "?"));
    EXPECT_THAT(gradus({"verify", path("other café/src/a.c"), "--baseline", "other café/proved.json"}),
                Regresses("'*p'"));
}

TEST_F(Baseline, WritingKeepsWhatWasNotVerifiedAndDropsWhatIsGone) {
    write("b.c", "int half(char x) { return x / 2 + 1; }\n");
    EXPECT_THAT(gradus({"verify", "b.c", "--write-baseline", "proved.json"}), Passes());
    EXPECT_THAT(gradus({"verify", "src/a.c", "--function", "get", "--write-baseline", "proved.json"}),
                Passes());
    EXPECT_THAT(read("proved.json"),
                AllOf(HasSubstr("\"half\""), HasSubstr("\"get\""), HasSubstr("\"mixed\"")));
    std::filesystem::remove(path("src/a.c"));
    EXPECT_THAT(gradus({"verify", "b.c", "--write-baseline", "proved.json"}), Passes());
    EXPECT_THAT(read("proved.json"), AllOf(HasSubstr("\"half\""), Not(HasSubstr("\"get\""))));
}

TEST_F(Baseline, IsNotWrittenAfterAnError) {
    const std::string before = read("proved.json");
    write("src/a.c", boost::replace_all_copy(recorded_program, "? && acc(*p)", "?"));
    EXPECT_THAT(gradus({"verify", "src/a.c", "--baseline", "proved.json", "--write-baseline", "proved.json"}),
                Regresses("'proved.json' is not written"));
    EXPECT_EQ(read("proved.json"), before);
}

TEST_F(Baseline, ReadsVersionOne) {
    write("proved.json", "\xEF\xBB\xBF"
                         R"({"format": "gradus-baseline", "version": 1, "obligations": [
        {"file":"src/a.c","function":"mixed","kind":"ownership","text":"*p","proved":false},
        {"file":"src/a.c","function":"mixed","kind":"predicate","text":"*q","proved":false,"predicate":true},
        {"file":"src/a.c","function":"mixed","kind":"ownership","text":"*q","proved":true}]})");
    EXPECT_THAT(compare(), Regresses("src/a.c:12:20: error: '*q'"));
}

TEST_F(Baseline, RefusesAnotherFileAndLeavesItAlone) {
    for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
             {"{\n<<<<<<< ours\n", "line 2, column 1"},
             {"[1]", "it is some other file"},
             {R"({"format": "gradus-baseline", "version": 2})", "a later Gradus"},
             {R"({"format": "gradus-baseline", "version": 1, "obligations": [{"file": 1}]})",
              "cannot read the baseline"}}) {
        write("proved.json", text);
        for (const char* option : {"--baseline", "--write-baseline"})
            EXPECT_THAT(gradus({"verify", "src/a.c", option, "proved.json"}),
                        Ends(2, testing::_, HasSubstr(reason)));
        EXPECT_EQ(read("proved.json"), text);
    }
    EXPECT_THAT(gradus({"verify", "src/a.c", "--baseline", "missing.json"}),
                Ends(2, testing::_, HasSubstr("'missing.json'")));
}

} // namespace
} // namespace gradus::tests
