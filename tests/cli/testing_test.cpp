#include "tests/cli/testing_fixture.h"

#include <csignal>
#include <thread>

namespace gradus::tests {
namespace {

const std::string overflowing_function = R"(//@ requires low <= high;
//@ ensures low <= \result && \result <= high;
static int middle(int low, int high) { return (low + high) / 2; }
)";

TEST_F(Testing, GivesOneResultForOneSeed) {
    const auto with = [&](const char* seed, const char* jobs) {
        const Outcome outcome = gradus({"test", GRADUS_SOURCE_DIR "/corpus/search_tree_bug.c", "--cases",
                                        "150", "--seed", seed, "-j", jobs});
        return outcome.err + outcome.out;
    };
    const std::string first = with("3", "1");
    EXPECT_EQ(with("3", "4"), first);
    EXPECT_NE(with("4", "1"), first);
}

TEST_F(Testing, GoesOnWithTextsAndWhileLinesAreUnreached) {
    write("a.c", R"(int rare;
//@ requires true;
void plain(unsigned x) {}
//@ requires true;
void guarded(unsigned x) {
    if (x * x == 2)
        rare = 1;
}
//@ requires cstring(s);
void parse(const char* s) {}
)");
    const nlohmann::json functions = report({"a.c"}, 0)["functions"];
    EXPECT_LE(functions[0]["passed"], 500);
    EXPECT_GT(functions[1]["passed"], 500);
    EXPECT_THAT(functions[1]["unreached"], ElementsAre(7));
    EXPECT_GT(functions[2]["passed"], 500);
}

TEST_F(Testing, ReplacesOnlyItsOwnFiles) {
    write("out put/a_middle.c", "mine");
    const Outcome outcome = test(overflowing_function, {"-o", "out put"});
    EXPECT_THAT(replay(outcome.err), Ends(check_failed, "", HasSubstr("overflow: low + high")));
    EXPECT_EQ(test(overflowing_function, {"-o", "out put"}).status, 1);
    EXPECT_THAT(list("out put"), ElementsAre("a_middle.c", "a_middle_2.c"));
    EXPECT_EQ(read("out put/a_middle.c"), "mine");
}

TEST_F(Testing, KeepsTheReproducerOfANamesake) {
    for (const char* source : {"one/a.c", "two/a.c", "one/a.c"}) {
        write(source, overflowing_function);
        EXPECT_EQ(gradus({"test", source}).status, 1);
    }
    EXPECT_THAT(list("gradus-failures"), ElementsAre("a_middle.c", "a_middle_2.c"));
    EXPECT_THAT(read("gradus-failures/a_middle.c"), HasSubstr("#include \"../one/a.c\""));
    EXPECT_THAT(read("gradus-failures/a_middle_2.c"), HasSubstr("#include \"../two/a.c\""));
}

const std::string needy_functions = R"(struct account { int balance; };
struct vector { int* items; int count; };
//@ requires ?;
//@ ensures a->balance >= 0;
void withdraw(struct account* a, int amount) { a->balance -= amount; }
//@ ensures low <= \result && \result <= high;
int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }
//@ ensures ? && \result * count <= total + count * count;
int mean(int total, int count) { return total / count; }
//@ ensures \result >= 0;
int first(struct vector* v) { return v->items[0]; }
int unspecified(int* p) { return p[1000]; }
)";

TEST_F(Testing, LetsAQuestionMarkStandForWhatTheCodeNeeds) {
    EXPECT_THAT(test(needy_functions),
                Ends(0,
                     AllOf(HasSubstr("'?' may stand for 'amount <= a->balance'"),
                           HasSubstr("'?' may rule them out: they fail 'total / count' on line 9"),
                           HasSubstr("not called: 1 function with no annotation")),
                     ""));
    EXPECT_THAT(test(needy_functions, {"--function", "unspecified"}), Ends(0, HasSubstr("untested"), ""));
    EXPECT_THAT(test(needy_functions, {"--function", "mean", "--strict"}),
                Ends(1, testing::_, HasSubstr("[division]")));
}

TEST_F(Testing, HoldsAFunctionWithAQuestionMarkToItsPromises) {
    EXPECT_THAT(test(R"(#include <stdlib.h>
struct node { struct node* next; };
//@ predicate list(struct node* n) = n != NULL ==> acc(*n) && freeable(n) && list(n->next);
//@ ensures \result >= a && \result >= b;
int larger(int a, int b) { return a > b + 1 ? a : b; }
//@ requires ? && list(n);
void destroy(struct node* n) { for (; n != NULL; n = n->next) free(n); }
)")
                    .err,
                AllOf(HasSubstr("larger(1, 0);"), HasSubstr("the memory was freed")));
}

TEST_F(Testing, SurvivesWhateverTheCodeDoes) {
    const Outcome outcome = test(R"(#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
void report(int code), leave_too(void) __attribute__((alias("leave")));
extern int limit;
//@ requires 0 <= n && n < 4;
void spin(int n) { while (n == 2) {} }
//@ requires 0 <= n && n < 4;
int leave(int n) { if (n == 1) exit(70); if (n == 2) abort(); puts("noise"); return getchar(); }
//@ requires 0 <= n && n < 4;
void complain(int n) { if (n == 3) report(n); if (n == 4) leave_too(); }
//@ requires acc(limit);
int bound(void) { return limit; }
//@ ensures \result == 1;
int give_up(void) { exit(1); }
//@ requires n > 5 && n < 3;
void never(int n) {}
//@ requires true;
void print(const char* format, ...) {}
//@ requires true;
void apply(long (*f)(char)) {}
//@ requires true;
void insist(unsigned n) { assert(n != 7); }
)");
    EXPECT_THAT(
        outcome,
        Ends(1,
             AllOf(Not(HasSubstr("noise")), HasSubstr("2 ended in exit or abort"),
                   HasSubstr("1 discarded: they led to a call of 'report', which is not defined"),
                   HasSubstr("it uses 'limit', which none of the files defines"),
                   HasSubstr("no call returned"), HasSubstr("no input was found that meets 'n < 3'"),
                   HasSubstr("variable number of arguments"), HasSubstr("no function to pass as 'f'")),
             AllOf(HasSubstr("[endless]"), HasSubstr("spin(2);"),
                   HasSubstr("a.c:24:1: error: a call of 'insist' fails 'assert(n != 7)'"))));
    EXPECT_THAT(list("tmp"), IsEmpty());
}

TEST_F(Testing, LetsNoCallActOutsideItsProcessUnlessAsked) {
    write("precious", "mine");
    const std::string program = "#define PATH \"" + path("precious").string() + R"("
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef EARLY
__attribute__((constructor(101))) static void early(void) { remove(PATH); }
#endif
//@ requires 0 <= n && n < 9;
void act(int n) {
    if (n == 0) truncate64(PATH, 0);
    if (n == 1) fopen(PATH, "a");
    if (n == 2) renameat2(AT_FDCWD, PATH, AT_FDCWD, PATH "~", 0);
    if (n == 3) fchmod(open(PATH, O_RDONLY), 0600);
    if (n == 4) system("true");
    if (n == 5 && fork() == 0) _exit(0);
    if (n == 6) kill(getpid(), 0);
    if (n == 7) socket(AF_UNIX, SOCK_STREAM, 0);
    if (n == 8) __asm__ volatile("syscall" :: "a"(87), "D"(PATH) : "rcx", "r11");
}
static void* leave(void* result) { pthread_exit(result); }
//@ ensures \result;
int stay(time_t now) {
    pthread_t thread;
    pthread_create(&thread, NULL, leave, NULL);
    return pthread_join(thread, NULL) == 0 && localtime(&now) && fputc(fgetc(fopen(PATH, "r")), tmpfile()) == 'm';
}
)";
    const Outcome outcome = test(program);
    EXPECT_THAT(outcome, Ends(0, HasSubstr("9 discarded: they would act outside the process"), ""));
    EXPECT_THAT(outcome.out, testing::ContainsRegex("stay +[0-9]+ +0 .* passed"));
    EXPECT_THAT(test(program, {"-DEARLY"}), Ends(0, HasSubstr("as in a constructor"), ""));
    EXPECT_EQ(read("precious"), "mine");
    EXPECT_EQ(test(program, {"--function", "act", "--allow-effects"}).status, 0);
    EXPECT_FALSE(std::filesystem::exists(path("precious")) && read("precious") == "mine");
}

TEST_F(Testing, FindsAForgottenInitialisation) {
    const Outcome outcome = test(R"(#include <stdlib.h>
struct node { int value; struct node* next; };
//@ requires true;
//@ ensures \result != NULL ==> acc(*\result) && freeable(\result) && \result->next == NULL;
struct node* make(int value) { struct node* n = malloc(sizeof *n); if (n) n->value = value; return n; }
//@ requires true;
//@ ensures \result != NULL ==> acc(*\result) && freeable(\result) && \result->next == NULL;
struct node* make_clean(void) { return calloc(1, sizeof(struct node)); }
)");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("memory that was never set"), Not(HasSubstr("make_clean"))));
    EXPECT_THAT(replay(outcome.err), Ends(check_failed, "", HasSubstr("\\result->next == NULL")));
}

TEST_F(Testing, LetsAQuestionMarkStandForTheStateOfGlobals) {
    EXPECT_THAT(test(R"(static int scale, calls;
void set_up(void) { scale = 3; }
//@ ensures \result > 0;
int scaled(void) { return scale; }
//@ ensures \result > 0;
int next(void) { return calls++; }
)"),
                Ends(1, HasSubstr("'?' may stand for another value of 'scale'"),
                     AllOf(HasSubstr("'next'"), Not(HasSubstr("'scaled'")))));
}

TEST_F(Testing, QuotesTheContractOfTheLibraryThatIsBroken) {
    EXPECT_THAT(test(R"(#include <string.h>
//@ requires cstring(s) && acc(d[0..4]);
void copy(char* d, const char* s) { if (strlen(s) > 1) strcpy(d, s); }
)")
                    .err,
                testing::ContainsRegex("required by 'strcpy'\n[^\n]*acc\\("));
}

TEST_F(Testing, ReportsAFailureWhateverBecomesOfItsReproducer) {
    write("a\"b.c", overflowing_function);
    EXPECT_THAT(replay(gradus({"test", "a\"b.c"}).err), Ends(check_failed, "", HasSubstr("overflow")));
    EXPECT_THAT(test(overflowing_function + "#if __INCLUDE_LEVEL__\n#error not a header\n#endif\n"),
                Ends(1, HasSubstr("failed"),
                     AllOf(HasSubstr("does not build: not a header"), HasSubstr("    middle("),
                           Not(HasSubstr("replay")))));
}

TEST_F(Testing, ClearsAnArrayThatItCannotShorten) {
    EXPECT_THAT(test("//@ requires readable(a[0..500]);\n//@ ensures \\result < 3;\nint last(int* a) { "
                     "return a[499]; }\n")
                    .err,
                HasSubstr("int a[500] = {[499] = 3};"));
}

TEST_F(Testing, LetsLoansOverlapAndHandlesBeOpaque) {
    EXPECT_THAT(test(R"(#include <dirent.h>
//@ requires readable(*a) && readable(*b);
//@ ensures \result == (*a == *b);
int equal(const int* a, const int* b) { return a != b && *a == *b; }
//@ requires true;
int number(DIR* folder) { return dirfd(folder); }
)"),
                Ends(1, HasSubstr("code with no contract may rule them out: they crash"),
                     AllOf(HasSubstr("equal(&a, &a);"), Not(HasSubstr("number")))));
}

TEST_F(Testing, ReportsOnlyWhatItsReproducerDoes) {
    EXPECT_THAT(test(R"(
//@ requires true;
//@ ensures \result;
int is_linked_alone(void) { return __builtin_strcmp(__BASE_FILE__, "a.c") != 0; }
)"),
                Ends(0, HasSubstr("untested"), HasSubstr("[unrepeatable]")));
    EXPECT_THAT(list("."), ElementsAre("a.c", "tmp"));
}

TEST_F(Testing, TakesSeveralFilesAndTheirFlags) {
    write("include/half.h", "//@ requires x >= 0;\n//@ ensures 2 * \\result <= x;\nint half(int x);\n");
    write("half.c", "#include <half.h>\n#include <math.h>\nint rounding(void);\nstatic const int own = 1;\n"
                    "int half(int x) { return (int)floor(x / 2.0) + x % 2 * rounding(); }\n");
    write("main.c", "#include <half.h>\nstatic const int own = UP;\nint rounding(void) { return own; }\nint "
                    "main(void) { return half(0); }\n");
    write("other.c", hello_program);
    const Outcome outcome = gradus({"test", "half.c", "main.c", "other.c", "-Iinclude", "-DUP=1"});
    EXPECT_THAT(outcome, Ends(1, HasSubstr("half"), HasSubstr("half(1);")));
    EXPECT_THAT(replay(outcome.err), Ends(check_failed, "", HasSubstr("half.h:2:13: check failed: ensures")));

    write("compile_commands.json",
          nlohmann::json::array(
              {{{"directory", path("")}, {"file", "half.c"}, {"command", "cc -I include -c half.c"}},
               {{"directory", path("")}, {"file", "main.c"}, {"command", "cc -Iinclude -DUP=1 -c main.c"}}})
              .dump());
    const Outcome of_project = gradus({"test", "-p", ".", "half.c"});
    EXPECT_THAT(of_project, Ends(1, HasSubstr("half"), HasSubstr("half(1);")));
    EXPECT_THAT(of_project.err, testing::Not(HasSubstr("-Wno-")));

    write("half.c", read("half.c") + "old() { return 0; }\n");
    EXPECT_THAT(replay(gradus({"test", "-p", ".", "half.c"}).err),
                Ends(check_failed, "", HasSubstr("check failed")));
}

TEST_F(Testing, WritesAnyInputAsC) {
    const Outcome outcome = test(R"(#include <stdio.h>
#include <gradus/random.h>
typedef struct { const long id; _Bool on : 1; double x; } *handle;
static int twice(int x) { return x % 2 * 2; }
//@ requires acc(*h) && h->id < -5 && h->on && h->x > 0.1 && cstring(s) && \strlen(s) > 1 && s[0] == '"' && s[1] == -1;
//@ ensures \result;
int odd(handle h, const char* s, FILE* log, int (*f)(int)) { fputs(s, log); return f(1) != 2 || gr_uniform_int(0, 9) != 4; }
)");
    EXPECT_THAT(replay(outcome.err), Ends(check_failed, "\"\xFF", HasSubstr("check failed: ensures")))
        << outcome;
}

TEST_F(Testing, RefusesBadInput) {
    EXPECT_THAT(test("int f(;"), IsRefused("[syntax]"));
    EXPECT_THAT(test(overflowing_function, {"--function", "absent"}),
                IsRefused("no function named 'absent'"));
    EXPECT_THAT(test(overflowing_function, {"--cases", "0"}), IsRefused("--cases"));
    EXPECT_THAT(test(overflowing_function, {"-o", "a.c"}), IsRefused("a.c"));
    EXPECT_EQ(report({"absent.c"}, 2)["diagnostics"][0]["id"], "input");
}

TEST_F(Testing, LeavesNothingBehindAnInterrupt) {
    write("a.c",
          "#include <stdio.h>\n#include <unistd.h>\n//@ requires true;\nvoid wait_long(void) { fopen(\"" +
              path("started").string() + "\", \"w\"); sleep(100); }\n");
    const pid_t process = start({GRADUS_PROGRAM, "test", "a.c", "--allow-effects", "--timeout", "100000"});
    for (int tries = 0; tries < 6000 && !std::filesystem::exists(path("started")); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    kill(process, SIGINT);
    EXPECT_EQ(finish(process).signal, SIGINT);
    EXPECT_THAT(list("tmp"), IsEmpty());
}

TEST_F(Testing, WritesStaticCounterexamplesThatReplay) {
    write("a.c", R"(struct node { int key; struct node* next; };
//@ predicate list(struct node* n) = n != NULL ==> acc(*n) && list(n->next);
//@ requires readable(list(n));
//@ ensures \result;
int is_plain(struct node* n, int salt) { return !n || !n->next || n->next->key - 3L * salt != 1234567 || salt != n->key * 7L + 9991; }
//@ requires 0 <= n && n < 50;
//@ ensures \result == n;
int count(int n) { int i = 0, sum = 0;
    //@ loop_invariant 0 <= i && i <= n;
    while (i < n) { i++; sum = i; }
    return sum; }
)");
    for (const char* pass : {"cold", "cached"}) {
        const Outcome outcome = gradus({"verify", "a.c", "--counterexamples", "found"});
        EXPECT_THAT(outcome,
                    Ends(1, gradus({"verify", "a.c"}).out, HasSubstr("not replayed: no call was found")))
            << pass;
        EXPECT_THAT(replay(outcome.err, "to replay it: "),
                    Ends(check_failed, "", HasSubstr("a.c:4:13: check failed: ensures")));
        EXPECT_THAT(list("found"), ElementsAre("a_is_plain_4.c"));
    }
}

} // namespace
} // namespace gradus::tests
