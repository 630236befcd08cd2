// The case runner compares the interpreter with built programs. These tests cover what that cannot show.
#include "frontend/frontend.h"
#include "ir/interpreter/interpreter.h"

#include <gmock/gmock.h>

#include <future>

namespace gradus::interpreter {
namespace {

using Ending = Run::Ending;
using testing::HasSubstr;

class Interpreter : public testing::Test {
protected:
    /// Runs a `main` with this body.
    interpreter::Run run(const std::string& body, const std::string& definitions = "",
                         const std::vector<std::string>& arguments = {}) {
        const std::string text =
            "#include <errno.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" +
            definitions + "\nint main(int argc, char** argv) { " + body + " }\n";
        ir::Diagnostics diagnostics;
        module = frontend::read_module(ir::SourceFile{"input.c", text}, {}, files, diagnostics);
        if (module == nullptr)
            throw std::invalid_argument(diagnostics.front().message);
        return interpreter::run(*module, arguments, limits);
    }

    /// The text of the obligation that fails, after its kind.
    std::string failure(const std::string& body, const std::string& definitions = "") {
        const interpreter::Run result = run(body, definitions);
        if (!result.failed)
            return "none: " + result.reason;
        return std::string(to_string(result.failed_kind)) + ": " +
               module->obligations.at(*result.failed).text;
    }

    Limits limits{.steps = 100'000};
    ir::SourceFiles files;
    std::unique_ptr<ir::Module> module;
};

TEST_F(Interpreter, PassesArgumentsAndReportsTheExit) {
    const auto result = run("printf(\"%d %s\", argc, argv[2]); exit(256 + atoi(argv[1]));", "", {"7", "x"});
    EXPECT_EQ(result.ending, Ending::Exited);
    EXPECT_EQ(result.exit_status, 7);
    EXPECT_EQ(result.output, "3 x");
    EXPECT_TRUE(result.is_repeatable);
    EXPECT_EQ(run("abort();").ending, Ending::Aborted);
}

TEST_F(Interpreter, ListsTheFunctionsThatReturned) {
    const auto result = run("good(); bad();", "void good(void) {} /*@ ensures false; @*/ void bad(void) {}");
    EXPECT_THAT(result.returned, testing::ElementsAre(testing::Field(&ir::Function::source_name, "good")));
}

TEST_F(Interpreter, FailsAPublicEntryWithoutAnObligation) {
    const auto result = run("void (*g)(int) = f; g(0);", "/*@ requires x > 0; @*/ void f(int x) {}");
    EXPECT_EQ(result.ending, Ending::CheckFailed);
    EXPECT_EQ(result.failed, std::nullopt);
    EXPECT_EQ(result.failed_kind, ir::ObligationKind::Requires);
    EXPECT_EQ(result.failed_at.column, 14);
}

TEST_F(Interpreter, StaysWithinItsLimits) {
    const auto exhausted = [&](const std::string& body, const std::string& definitions = "") {
        const auto result = run(body, definitions);
        return result.ending == Ending::OutOfResources ? result.reason : "";
    };
    EXPECT_THAT(exhausted("for (;;) {}"), HasSubstr("steps"));
    EXPECT_THAT(exhausted("/*@ assert \\forall i in 0..1 << 99: true; @*/"), HasSubstr("steps"));
    EXPECT_THAT(exhausted("/*@ assert f(3, 99) > 0; @*/",
                          "//@ function int f(int x, int n) = n <= 0 ? x : f(x * x, n - 1);"),
                HasSubstr("steps"));
    EXPECT_THAT(exhausted("return !malloc(1 << 30);"), HasSubstr("memory"));
    EXPECT_THAT(exhausted("printf(\"%2000000000d\", 1);"), HasSubstr("output"));
    EXPECT_THAT(exhausted("f();", "void f(void) { f(); }"), HasSubstr("nested"));
    EXPECT_THAT(exhausted("/*@ assert p(0); @*/", "//@ predicate p(int n) = p(n + 1);"), HasSubstr("nested"));
    EXPECT_EQ(failure("/*@ assert p(0); @*/", "//@ predicate p(int n) = p(1 - n);"), "assert: p(0)");
}

TEST_F(Interpreter, RunsArgumentListsAtomicsAndComputedJumps) {
    const std::string sum = "#include <stdarg.h>\nint sum(int n, ...) { va_list l; va_start(l, n); int s = 0;"
                            "while (n--) s += va_arg(l, int); va_end(l); return s; }";
    EXPECT_EQ(run("return sum(2, 3, 4) + sum(1, 10);", sum).exit_status, 17);
    EXPECT_EQ(run("return sum(2, 3);", sum).ending, Ending::Unsupported);
    EXPECT_EQ(run("return sum(1, 3.0);", sum).ending, Ending::Unsupported);
    EXPECT_EQ(
        run("_Atomic unsigned char c = 255; int old = c++; return (c += 2) + (old == 255);").exit_status, 3);
    EXPECT_EQ(run("int a = 5, e = 4; __atomic_compare_exchange_n(&a, &e, 9, 0, 5, 5); return a * 10 + e;")
                  .exit_status,
              55);
    EXPECT_EQ(run("char c; return __builtin_add_overflow(argc, 256, &c) * 10 + c;").exit_status, 11);
    EXPECT_EQ(run("void* to[] = {&&a, &&b}; goto *to[argc]; a: return 4; b: return 5;").exit_status, 5);
}

TEST_F(Interpreter, ALongJumpEndsLocalsAndHandsBackWhatWasHeld) {
    const std::string leap = "#include <setjmp.h>\njmp_buf back; int g, *kept;\n"
                             "//@ requires acc(g) && acc(kept); ensures true;\n"
                             "void leap(void) { int c = 1; kept = &c; g = 7; longjmp(back, 0); }";
    EXPECT_EQ(run("if (setjmp(back) == 0) leap(); return g;", leap).exit_status, 7);
    EXPECT_EQ(failure("if (setjmp(back) == 0) leap(); return *kept;", leap), "ownership: *kept");
    EXPECT_FALSE(run("int n = 1; if (setjmp(back) == 0) { n = 2; leap(); } return n;", leap).is_repeatable);
    EXPECT_EQ(run("leap();", leap).ending, Ending::Unsupported);
}

TEST_F(Interpreter, GivesUpRatherThanGuess) {
    for (const char* body :
         {"__asm__(\"nop\");", "return getchar();", "extern int elsewhere; return elsewhere;",
          "void (*f)(void) = 0; f();", "printf(\"%f\", 1);"})
        EXPECT_EQ(run(body).ending, Ending::Unsupported) << body;
    EXPECT_EQ(run("", "__attribute__((constructor)) void f(void) {}").ending, Ending::Unsupported);
}

TEST_F(Interpreter, KnowsWhenAnotherRunMightDiffer) {
    for (const char* body :
         {"int x; return x;", "return *(int*)malloc(4);",
          "struct { int a : 2, b : 2; } s; s.a = 1; return s.b;", "return (long)argv % 64;",
          "printf(\"%p\", argv);", "int a, b; return &a < &b;", "return *(char*)&argv;",
          "char* p = calloc(1, 1); return p[100];", "return argv[0][8];", "double d = 1e30; return (int)d;"})
        EXPECT_FALSE(run(body).is_repeatable) << body;
    for (const char* body : {"struct { int a, b; } s, t; s.a = 0; t = s; return t.a;",
                             "int a[2]; return a < a + 1;", "int a = 0, b; memmove(&b, &a, 4); return b;",
                             "char* p = calloc(1, 1); return p[1];", "return *(int*)0;"})
        EXPECT_TRUE(run(body).is_repeatable) << body;
}

TEST_F(Interpreter, StartsWithTheInitialValues) {
    const std::string definitions = R"(
        int sparse[100] = {[3] = 1, [90] = -2}, *unnamed = (int[]){4, 5};
        struct all { int a : 3; unsigned : 5; long b : 40; char s[3]; double d; union { short h; char c[4]; };
                     int* p; const char* text; int (*f)(const char*); __int128 wide; }
            v[2] = {[1] = {-2, -5, "abc", 1.5, {-2}, &sparse[90], "hello" + 1, puts, -((__int128)3 << 70)}};
        struct { int count; char rest[]; } flexible = {2, {7, 8, 9}};
        int next(void) { static int count = 4; return count++; })";
    const auto result = run(R"(struct all* s = &v[1]; next();
        printf("%d %ld %.3s %g %d %d %d %d %d %d ", s->a, (long)s->b, s->s, s->d, s->h, *s->p, (int)(s->wide >> 70),
               unnamed[1], flexible.rest[2], next());
        s->f(s->text);)",
                            definitions);
    EXPECT_EQ(result.output, "-2 -5 abc 1.5 -2 -2 -3 5 9 5 ello\n") << result.reason;
}

TEST_F(Interpreter, FormatsAsTheCLibraryDoes) {
    EXPECT_EQ(
        run(R"(printf("%5d|%-3x|%+.2e|%*d|%c|%hhd|%#o|%llu|%%|%05.1Lf|%p", 1, 255, 1250.0, -3, 7, 'z', 300, 8,
                            -1ULL, 2.5L, NULL);)")
            .output,
        "    1|ff |+1.25e+03|7  |z|44|010|18446744073709551615|%|002.5|(nil)");
}

TEST_F(Interpreter, HandlesStrings) {
    const auto result = run(R"(char s[8], *end, *copy = strndup("12x4", 3);
        int length = snprintf(s, 3, "%d", 1234);
        strncat(strcat(s, "a"), "bcd", 1);
        printf("%s %d %ld", s, length, strtol(copy, &end, 10));
        printf(" %s %s %s %d %d", end, strchr(s, 'a'), strstr(s, "2a"), strcmp(s, "12b") < 0, !strncmp(s, "12b", 2));
        strtol("99999999999999999999", NULL, 10);
        free(copy);
        return errno != ERANGE;)");
    EXPECT_EQ(result.output, "12ab 4 12 x ab 2ab 1 1") << result.reason;
    EXPECT_EQ(result.exit_status, 0);
}

TEST_F(Interpreter, ReadsOldValuesThroughCallsAndFrees) {
    const std::string definitions = R"(
        /*@ requires acc(a[0..n]); ensures acc(a[0..n]) && \forall i in 0..n: a[i] == \old(a[n - 1 - i]); @*/
        void reverse(int* a, int n) {
            if (n > 1) { reverse(a + 1, n - 2); int t = a[0]; a[0] = a[n - 1]; a[n - 1] = t; }
        }
        /*@ requires acc(*p) && freeable(p); ensures \result == \old(*p) && \old(*q) == 0; @*/
        int take(int* p, int* q) { free(p); return 0; })";
    EXPECT_EQ(failure("int a[5] = {0, 2, 3, 4, 5}; reverse(a, 5); take(calloc(1, 4), a + 4);", definitions),
              "ensures: \\old(*q) == 0");
}

TEST_F(Interpreter, ConfinesWhatADefinitionReads) {
    EXPECT_EQ(
        failure("int x = 1; /*@ assert ? && acc(x) && one(&x); @*/", "//@ predicate one(int* p) = *p == 1;"),
        "assert: one(&x)");
    EXPECT_EQ(failure("int a[2] = {0}; /*@ assert ? && f(a) == 0; @*/",
                      "//@ function int f(int* p) requires acc(*p) = p[1];"),
              "assert: f(a) == 0");
}

TEST_F(Interpreter, OwnsAmbientMemoryThatAPreciseEnsuresNames) {
    EXPECT_EQ(failure("f(); f();", "/*@ requires true; ensures acc(*\\result); @*/"
                                   "int* f(void) { static int cell; cell = 1; return &cell; }"),
              "ownership: cell");
}

TEST_F(Interpreter, RunsOneModuleOnSeveralThreads) {
    const std::string expected =
        run("srand(3); for (int i = 0; i < 999; i++) printf(\"%d\", rand());").output;
    const auto again = [&] { return interpreter::run(*module, {}).output; };
    auto other = std::async(std::launch::async, again);
    EXPECT_EQ(again(), expected);
    EXPECT_EQ(other.get(), expected);
}

} // namespace
} // namespace gradus::interpreter
