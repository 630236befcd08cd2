// `gradus build` and `gradus run`.
#include "tests/cli/command_line_test.h"

#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <sstream>

namespace gradus::tests {
namespace {

namespace fs = std::filesystem;
using Build = CommandLineTest;

/// The flags that the head of emitted C lists after `label`.
Arguments flags_after(const std::string& label, const std::string& c) {
    std::istringstream words(c.substr(c.find(label) + label.size()));
    Arguments flags;
    for (std::string word; words >> word && word != "*/";)
        flags.push_back(word);
    return flags;
}

TEST_F(Build, LeavesOnlyTheExecutable) {
    write("a.c", hello_program);
    for (const std::string& mode : modes) {
        ASSERT_THAT(gradus({"build", "--mode", mode, "a.c", "-o", "hello"}), Prints(""));
        EXPECT_THAT(run({"./hello"}), Prints("hello\n"));
        EXPECT_THAT(list("."), ElementsAre("a.c", "hello", "tmp"));
        EXPECT_THAT(list("tmp"), IsEmpty());
    }
}

TEST_F(Build, EachModeMeetsAFalseClaimInItsOwnWay) {
    write("a.c", wrong_program);
    EXPECT_THAT(gradus({"run", "a.c"}), Ends(1, "", HasSubstr("a.c:3:13: error: ")));
    EXPECT_THAT(gradus({"run", "--mode", "dynamic", "a.c"}),
                Ends(check_failed, "", HasSubstr("a.c:3:13: check failed: ensures: ")));
    EXPECT_THAT(gradus({"run", "--mode", "plain", "a.c"}), Prints(""));
}

TEST_F(Build, ShowsWarningsAndGoesOn) {
    write("a.c", "// @requires 0;\nint main(void) { return 0; }\n");
    EXPECT_THAT(gradus({"run", "a.c"}), Ends(0, "", ContainsRegex("a.c:1:[0-9]+: warning: ")));
}

TEST_F(Build, AFailedBuildKeepsTheOldOutput) {
    write("program", "old");
    write("wrong.c", wrong_program);
    write("library.c", "int one(void) { return 1; }\n");
    EXPECT_EQ(gradus({"build", "wrong.c", "-o", "program"}).status, 1);
    for (const std::string& mode : modes)
        EXPECT_THAT(gradus({"build", "--mode", mode, "library.c", "-o", "program"}), IsRefused("main"));
    EXPECT_EQ(read("program"), "old");
    EXPECT_THAT(list("."), ElementsAre("library.c", "program", "tmp", "wrong.c"));
}

TEST_F(Build, NeverOverwritesAnInput) {
    write("a.c", "#include \"body.inc\"\n");
    write("body.inc", hello_program);
    fs::create_symlink("a.c", path("link"));
    for (const char* output : {"./a.c", "link", "body.inc"}) {
        EXPECT_THAT(gradus({"build", "a.c", "-o", output}), IsRefused("cannot write"));
        EXPECT_THAT(gradus({"build", "--emit-c", "a.c", "-o", output}), IsRefused("cannot write"));
    }
    EXPECT_EQ(read("a.c"), "#include \"body.inc\"\n");
    EXPECT_EQ(read("body.inc"), hello_program);
}

TEST_F(Build, RefusesAnOutputThatCannotBeAnExecutable) {
    write("a.c", hello_program);
    EXPECT_THAT(gradus({"build", "a.c", "-o", "absent/program"}), IsRefused("absent"));
    EXPECT_THAT(gradus({"build", "a.c", "-o", "tmp"}), IsRefused("cannot write 'tmp'"));
    EXPECT_THAT(gradus({"build", "a.c", "-o", "b.c"}), IsRefused("named like a source file"));
}

TEST_F(Build, WritesIntoAPipeWithoutReplacingIt) {
    write("a.c", hello_program);
    ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
    const pid_t build = start({GRADUS_PROGRAM, "build", "--mode", "plain", "--emit-c", "a.c", "-o", "pipe"});
    EXPECT_EQ(read("pipe"), hello_program);
    EXPECT_THAT(finish(build), Prints(""));
    EXPECT_TRUE(fs::is_fifo(path("pipe")));
}

TEST_F(Build, AnInterruptLeavesNothingBehind) {
    // The compiler waits for the contents of the pipe, so the signal comes in the middle of the build.
    write("a.c", "#include \"pipe\"\n");
    ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
    const pid_t build = start({GRADUS_PROGRAM, "build", "--mode", "plain", "a.c", "-o", "program"});
    const std::ofstream writer(path("pipe"));
    EXPECT_THAT(list("tmp"), Not(IsEmpty()));
    kill(build, SIGINT);
    EXPECT_EQ(finish(build).signal, SIGINT);
    EXPECT_THAT(list("."), ElementsAre("a.c", "pipe", "tmp"));
    EXPECT_THAT(list("tmp"), IsEmpty());
}

TEST_F(Build, ACrashIsReportedAsAFaultInGradus) {
    ASSERT_EQ(mkfifo(path("a.c0").c_str(), 0600), 0);
    const pid_t build = start({GRADUS_PROGRAM, "run", "--mode", "plain", "a.c0"});
    const std::ofstream writer(path("a.c0"));
    kill(build, SIGSEGV);
    EXPECT_THAT(finish(build), Ends(3, "", HasSubstr("a fault in Gradus")));
}

TEST_F(Build, EmittedCCompilesWithTheFlagsThatItLists) {
    write("a.c", wrong_program);
    ASSERT_THAT(gradus({"build", "--mode", "dynamic", "--emit-c", "a.c", "-o", "checked.c"}), Prints(""));
    const std::string c = read("checked.c");
    EXPECT_THAT(gradus({"build", "--mode", "dynamic", "--emit-c", "a.c"}), Prints(c));

    Arguments command = {GRADUS_CLANG, "checked.c", "-o", "checked"};
    for (const char* label : {"Compiler flags:", "Linker flags:"})
        std::ranges::move(flags_after(label, c), std::back_inserter(command));
    ASSERT_THAT(run(command), Ends(0, "", testing::_));
    EXPECT_THAT(run({"./checked"}), Ends(check_failed, "", HasSubstr("a.c:3:13: check failed: ensures")));
}

TEST_F(Build, CompilerFlagsReachTheirStages) {
    write("include/base.h", "#define BASE 3\n");
    write("forced.h", "#include <math.h>\nstatic int forced = 4;\n");
    write("a.c", R"(#include <stdio.h>
#include "base.h"
int main(int argc, char **argv) {
#if defined(GONE) || !defined(__OPTIMIZE__) || __STDC_VERSION__ != 199901L
#error a flag was lost
#endif
    int largest = 2147483647;
    printf("%s %g %d\n", TEXT, pow(BASE + argc, forced), largest + argc < 0);
    return 0;
}
)");
    for (const std::string& mode : modes)
        EXPECT_THAT(gradus({"run", "-I", "include", "-DTEXT=\"a b\"", "-DGONE", "--mode", mode, "a.c", "-U",
                            "GONE", "-include", "forced.h", "-std=c99", "-fwrapv", "-g", "-Wall", "-l", "m"}),
                    Prints("a b 256 1\n"))
            << mode;
}

TEST_F(Build, AContractInAHeaderBindsEveryFile) {
    write("half.h", "int half(int x)\n//@ requires x % 2 == 0;\n;\n");
    write("a/code.c", "#include \"half.h\"\nint half(int x) { return x / 2; }\n");
    write("b/code.c", "#include \"half.h\"\nint main(int argc, char **argv) { return half(argc); }\n");
    for (const char* mode : {"gradual", "dynamic"}) {
        ASSERT_THAT(gradus({"build", "--mode", mode, "-I.", "a/code.c", "b/code.c", "-o", "half"}),
                    Prints(""));
        EXPECT_THAT(run({"./half", "2", "3", "4"}), Ends(2, "", ""));
        EXPECT_THAT(run({"./half"}),
                    Ends(check_failed, "", HasSubstr("b/code.c:2:42: check failed: requires")));
    }
}

TEST_F(Build, AContractBindsACallerThatGradusDidNotBuild) {
    write("foreign.c", "int half(int);\nint foreign(void) { return half(3); }\n");
    ASSERT_THAT(run({GRADUS_CLANG, "-c", "foreign.c"}), Prints(""));
    write("a.c", "int half(int x)\n//@ requires x % 2 == 0;\n{ return x / 2; }\n"
                 "int foreign(void);\nint main(void) { return foreign(); }\n");
    EXPECT_THAT(gradus({"run", "a.c", "foreign.o"}),
                Ends(check_failed, "", HasSubstr("check failed: requires")));
}

TEST_F(Build, RunPassesOnArgumentsStreamsAndStatus) {
    write("echo.c", R"(#include <stdio.h>
int main(int argc, char **argv) {
    for (int i = 0; i < argc; i++)
        printf("[%s]", argv[i]);
    for (int c; (c = getchar()) != EOF;)
        putchar(c);
    fputs("done", stderr);
    return 42;
}
)");
    for (const std::string& mode : modes) {
        EXPECT_THAT(gradus({"run", "--mode", mode, "echo.c", "--", "--help", "a b", "", "--"}, "input"),
                    Ends(42, "[echo][--help][a b][][--]input", "done"));
        EXPECT_THAT(list("tmp"), IsEmpty());
    }
}

TEST_F(Build, RunDiesOfTheProgramsSignal) {
    write("a.c", "#include <signal.h>\nint main(void) { raise(SIGTERM); return 0; }\n");
    EXPECT_EQ(gradus({"run", "a.c"}).signal, SIGTERM);
}

TEST_F(Build, UnannotatedLibrariesPrintWhatTheirPlainBuildsPrint) {
    for (const auto& [name, size] : {std::pair("jsmn.c", "3"), std::pair("stb_ds.c", "1")}) {
        const std::string driver = GRADUS_SOURCE_DIR "/tests/real/" + std::string(name);
        const Outcome plain = gradus({"run", "--mode", "plain", driver, "--", size});
        ASSERT_THAT(plain, Ends(0, ContainsRegex("^[0-9a-f]{16}\n$"), ""));
        for (const char* mode : {"gradual", "dynamic"})
            EXPECT_THAT(gradus({"run", "--mode", mode, driver, "--", size}), Ends(0, plain.out, testing::_))
                << name << ", " << mode;
    }
}

TEST_F(Build, C89KeepsItsImplicitDeclarationsAndTheFlagsThatChangeTypes) {
    write("a.c", R"(
        int shared;
        half(narrow, real) char narrow; float real; { return (narrow + (int)real) / 2; }
        main() {
            enum { SMALL } inline = SMALL;
            printf("%d %d %d\n", half(200, 2.5), (int)sizeof inline, later(1) + shared);
            return 0;
        })");
    write("b.c", "int shared;\nlater(n) { return shared = n; }\n");
    for (const std::string& mode : modes)
        EXPECT_THAT(gradus({"run", "--mode", mode, "-std=c89", "-w", "-funsigned-char", "-fshort-enums",
                            "-fcommon", "a.c", "b.c"}),
                    Ends(0, "101 1 2\n", testing::_))
            << mode;
}

TEST_F(Build, C23IsRead) {
    write("a.c", R"(
        #include <stdarg.h>
        constexpr int two = 2;
        int first(...) { va_list list; va_start(list); return va_arg(list, int); }
        int main() { auto none = nullptr; return first(two + (none == nullptr)); })");
    for (const std::string& mode : modes)
        EXPECT_EQ(gradus({"run", "--mode", mode, "-std=c23", "a.c"}).status, 3) << mode;
}

// The kernel then loads the libraries at other addresses.
TEST_F(Build, ACheckedProgramRunsWithAnUnlimitedStack) {
    write("a.c", R"(#include <stdio.h>
#include <stdlib.h>
struct node { struct node* next; };
//@ predicate list(struct node* p) = p != NULL ==> acc(*p) && list(p->next);
int main(void) {
    struct node* first = calloc(1, sizeof *first);
    //@ assert list(first);
    return *(volatile char*)stdin & 0;
}
)");
    ASSERT_EQ(gradus({"build", "--mode", "dynamic", "a.c", "-o", "a"}).status, 0);
    EXPECT_THAT(run({"/bin/sh", "-c", "ulimit -s $(ulimit -H -s) && exec ./a"}), Prints(""));
}

TEST_F(Build, BothModesAgreeOnAProgramsOwnLibraryFunction) {
    write("rand.c", "static int next;\nint rand(void) { return ++next; }\n");
    write("main.c", "#include <stdlib.h>\n//@ requires true;\nint roll(void) { return rand(); }\n"
                    "int main(void) { return roll() != 1; }\n");
    for (const char* mode : {"gradual", "dynamic"})
        EXPECT_THAT(gradus({"run", "--mode", mode, "main.c", "rand.c"}), Prints(""));
}

} // namespace
} // namespace gradus::tests
