// Builds that count their checks, and what `gradus report` makes of the counts.
#include "tests/cli/report_fixture.h"

#include <csignal>

namespace gradus::tests {
namespace {

using Counts = std::map<std::string, long>;

class Profiling : public ReportTest {
protected:
    Outcome counting_cc(Arguments arguments) {
        arguments.insert(arguments.begin(), {"GRADUS_PROFILE=1", gradus_cc});
        return run(arguments);
    }

    /// Its one check, on line 1, runs once for each word of its command line.
    void build_counter() {
        write("a.c", "int half(int n, int d) { return n / d; }\n"
                     "int main(int count, char **words) { while (count > 0) half(1, count--); }\n");
        ASSERT_THAT(gradus({"build", "--profile", "a.c", "-o", "a"}), IsSilent());
    }
};

TEST_F(Profiling, CountsEachKindOfCheckAlikeAtEveryLevel) {
    write("a.c", R"(#include <stdlib.h>
#include <string.h>
#define TWICE(x) ((x) + (x))
struct node { struct node *next; };
/*@ predicate list(struct node *n) = n != NULL ==> acc(n->next) && list(n->next); @*/
int table[8];
void fill(int *a, int n) {
    for (int i = 0; i < n; i++)
        a[i] = 1;
}
int mix(int x, int y) {
    x = TWICE(x) * TWICE(y);
    x = x << y;
    return table[x / y];
}
void inspect(struct node *n) {
    //@ assert list(n);
}
int positive(int x)
//@ requires x > 0;
{ return x; }
void pass(int x) { positive(x); }
void drop(char *s) {
    size_t n = strlen(s);
    free(s);
}
int (*volatile unseen)(int) = positive;
int main(void) {
    static int a[1000];
    struct node last = {NULL}, first = {&last};
    fill(a, 1000);
    for (int i = 0; i < 3; i++) mix(0, 1), inspect(&first), inspect(NULL);
    for (int i = 0; i < 4; i++) pass(1), positive(1);
    for (int i = 0; i < 5; i++) unseen(1);
    drop(calloc(1, 1));
}
)");
    const Counts expected = {
        {"a.c:9 checked ownership", 1000}, {"a.c:12 checked overflow", 9}, {"a.c:13 checked shift", 3},
        {"a.c:14 checked division", 3},    {"a.c:14 checked index", 3},    {"a.c:14 checked ownership", 3},
        {"a.c:17 checked assert", 6},      {"a.c:20 entry requires", 5},   {"a.c:22 checked requires", 4},
        {"a.c:24 checked ownership", 1},   {"a.c:25 checked free", 1},     {"a.c:25 checked ownership", 1}};
    for (const std::string level : {"-O0", "-O2"}) {
        std::filesystem::remove(path("gradus.profile"));
        ASSERT_THAT(gradus({"run", "--profile", level, "a.c"}), IsSilent());
        EXPECT_THAT(counts({"a.c"}), testing::IsSupersetOf(expected)) << level;
    }
    EXPECT_THAT(report({"--profile", "a.c"}).out,
                ContainsRegex("function\n1,000 +[0-9.]+%  fill at a.c:7:6\n.*"
                              "check\n1,000 +[0-9.]+%  a.c:9:9: ownership: a.i.\n.*"
                              "a.c:20:14: requires, on entry: x > 0\n"));
}

TEST_F(Profiling, KeepsTheCountsHoweverTheProgramEnds) {
    write("a.c", R"(#include <signal.h>
#include <unistd.h>
int ratio(int n, int d) { return n / d; }
int main(int count, char **words) {
    ratio(1, count - 1);
    if (count == 2) _exit(0);
    if (count == 3) execlp("true", "true", (char *)0);
    raise(SIGKILL);
}
)");
    ASSERT_THAT(gradus({"build", "--profile", "a.c", "-o", "a"}), IsSilent());
    EXPECT_THAT(run({"./a"}), FailsCheck("a.c:3", "division"));
    EXPECT_THAT(run({"./a", "1"}), IsSilent());
    EXPECT_THAT(run({"./a", "1", "2"}), IsSilent());
    EXPECT_EQ(run({"./a", "1", "2", "3"}).signal, SIGKILL);
    EXPECT_EQ(counts({"a.c"})["a.c:3 checked division"], 4);
}

TEST_F(Profiling, AddsUpProcessesForksThreadsAndLibraries) {
    write("ratio.h", "static inline int ratio(int n, int d) { return n / d; }\n"
                     "int work(int n)\n//@ ensures \\result == 0;\n;\n");
    write("work.c", "#include \"ratio.h\"\nint work(int n) { while (n > 0) ratio(1, n--); return 0; }\n");
    write("main.c", R"(#include "ratio.h"
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>
static void *in_thread(void *unused) { work(50000); return unused; }
int main(void) {
    ratio(1, 1);
    const pid_t child = fork();
    pthread_t other;
    pthread_create(&other, 0, in_thread, 0);
    in_thread(0);
    pthread_join(other, 0);
    if (child == 0) _exit(0);
    wait(0);
}
)");
    ASSERT_THAT(counting_cc({"-O2", "-shared", "-fPIC", "work.c", "-o", "libwork.so"}), IsSilent());
    ASSERT_THAT(counting_cc({"-c", "main.c"}), IsSilent());
    ASSERT_THAT(cc({"main.o", "./libwork.so", "-o", "main"}), IsSilent());
    ASSERT_THAT(run({"sh", "-c", "for i in 1 2 3 4 5 6; do ./main & done; wait"}), IsSilent());
    Counts found = counts({"main.c", "work.c"});
    EXPECT_EQ(found["ratio.h:1 checked division"], 6 * (1 + 4 * 50000));
    EXPECT_EQ(found["ratio.h:3 return ensures"], 6 * 4);
    EXPECT_EQ(counts({"main.c"})["ratio.h:3 return ensures"], 6 * 4);
}

TEST_F(Profiling, FollowsTheTextAndNotThePath) {
    build_counter();
    ASSERT_THAT(run({"./a", "x"}), IsSilent());
    const uintmax_t size = file_size(path("gradus.profile"));
    ASSERT_THAT(run({"./a"}), IsSilent());
    EXPECT_EQ(file_size(path("gradus.profile")), size);
    ASSERT_THAT(run({"GRADUS_PROFILE_FILE=more.profile", "./a"}), IsSilent());

    std::string text = read("a.c");
    write("moved b.c", "\xEF\xBB\xBF" + text.replace(text.find('\n'), 1, "\r\n"));
    EXPECT_EQ(counts({"moved b.c"}), (Counts{{"moved b.c:1 checked division", 3}}));
    EXPECT_EQ(counts({"a.c", "more.profile"}), (Counts{{"a.c:1 checked division", 4}}));

    write("other.c", "int f(int n, int d) { return n / d; }\n");
    EXPECT_THAT(report({"other.c", "--profile"}),
                Ends(0, testing::_, HasSubstr("no counts for any of these")));
    write("a.c", read("a.c") + "int added;\n");
    EXPECT_THAT(report({"a.c", "--profile"}), Ends(0, testing::_, HasSubstr("another text of 'a.c'")));
    EXPECT_EQ(items().at("a.c:1 checked division"), -1);
}

TEST_F(Profiling, NoticesOtherFlags) {
    write("a.c", "int f(int n, int d) {\n#ifdef FAST\nreturn n / d;\n#endif\nreturn 0; }\n"
                 "int main(void) { return f(0, 1); }\n");
    ASSERT_THAT(gradus({"run", "--profile", "-DFAST", "a.c"}), IsSilent());
    EXPECT_THAT(report({"a.c", "--profile"}), Ends(0, testing::_, HasSubstr("checks that are not in 'a.c'")));
    EXPECT_EQ(counts({"-DFAST", "a.c"}), (Counts{{"a.c:3 checked division", 1}}));
}

TEST_F(Profiling, LeavesAloneWhatIsNoProfile) {
    build_counter();
    ASSERT_THAT(run({"./a"}), IsSilent());
    const std::string good = read("gradus.profile");
    std::string huge_count = good, other_text = good, later = good;
    huge_count[32 + 16 + 7] = '\x7f';
    other_text[good.find("division")] = 'D';
    later[15] = '2';
    for (const std::string& bad :
         {std::string("notes\n"), good.substr(0, 20), good.substr(0, 90), huge_count, later}) {
        write("gradus.profile", bad);
        EXPECT_THAT(run({"./a"}), Ends(0, "", HasSubstr("this run is not counted in 'gradus.profile'")));
        EXPECT_EQ(read("gradus.profile"), bad);
        EXPECT_THAT(report({"a.c", "--profile"}), IsRefused("cannot read 'gradus.profile': it is"));
    }
    write("gradus.profile", other_text);
    EXPECT_THAT(report({"a.c", "--profile"}), IsRefused("damaged"));
    EXPECT_THAT(run({"GRADUS_PROFILE_FILE=no/such", "./a"}), Ends(0, "", HasSubstr("No such file")));
    EXPECT_THAT(run({"GRADUS_PROFILE_FILE=/dev/null", "./a"}), IsSilent());

    write("gradus.profile", good + "the rest of an unfinished write");
    EXPECT_THAT(run({"./a"}), IsSilent());
    EXPECT_EQ(counts({"a.c"}), (Counts{{"a.c:1 checked division", 2}}));
}

TEST_F(Profiling, ReadsAStoredProfileOfVersion1) {
    const std::string folder = GRADUS_SOURCE_DIR "/tests/profiles/";
    write("gradus.profile", read_file(folder + "version_1.profile"));
    write("a.c", read_file(folder + "version_1.c"));
    EXPECT_EQ(counts({"a.c"}), (Counts{{"a.c:3 entry requires", 2},
                                       {"a.c:5 checked division", 7},
                                       {"a.c:13 checked ownership", 1},
                                       {"a.c:14 checked ownership", 1}}));
}

TEST_F(Profiling, IsInNoOtherBuild) {
    write("a.c", overrun_program);
    ASSERT_THAT(cc({"a.c", "-o", "a"}), IsSilent());
    EXPECT_THAT(run({"nm", "a"}).out, AllOf(HasSubstr("gradus_fail"), Not(HasSubstr("profile"))));
    EXPECT_THAT(gradus({"run", "--profile", "--mode", "plain", "a.c"}), IsRefused("no check to count"));
    EXPECT_THAT(run({"GRADUS_PROFILE=a.profile", gradus_cc, "-c", "a.c"}), IsRefused("GRADUS_PROFILE_FILE"));
}

} // namespace
} // namespace gradus::tests
