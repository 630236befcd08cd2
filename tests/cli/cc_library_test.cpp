// Checked code in libraries, and beside code that Gradus did not build.
#include "tests/cli/cc_fixture.h"

namespace gradus::tests {
namespace {

const std::string library_source = R"(#include <stdlib.h>
#include <string.h>
int table[4];
char *make(int size) { return calloc(size, 1); }
void drop(char *block) { free(block); }
char *grow(char *block, int size) { return realloc(block, size); }
void poke(char *block, int at) { block[at] = 1; }
void count(int at) { table[at]++; }
)";

/// Blocks cross the boundary in each direction. Then an argument chooses a fault.
const std::string exercise_source = R"(#include <stdlib.h>
#include <string.h>
static int exercise(char *early, const char *fault) {
    char local[8], *block = make(8);
    poke(local, 7);
    poke(early, 7);
    drop(grow(early, 100));
    drop(strdup("from the C library"));
    free(realloc(make(8), 4000));
    for (int i = 0; i < 20000; ++i) {
        char *reused = i % 2 ? make(i % 200 + 1) : malloc(i % 200 + 1);
        poke(reused, i % 200);
        if (i % 3) free(reused); else drop(reused);
    }
    poke(block, fault && !strcmp(fault, "overrun") ? 8 : 7);
    free(block);
    if (fault && !strcmp(fault, "freed")) poke(block, 0);
    return 0;
}
)";

const std::string linking_host =
    R"(char *make(int), *grow(char *, int);
void drop(char *), poke(char *, int);
)" + exercise_source +
    "int main(int count, char **arguments) { return exercise(malloc(8), arguments[1]); }\n";

/// It has a thread and a block before the run time comes, and loads the library twice.
const std::string loading_host = R"(#include <dlfcn.h>
#include <pthread.h>
static char *(*make)(int), *(*grow)(char *, int);
static void (*drop)(char *), (*poke)(char *, int);
static pthread_barrier_t loaded;
)" + exercise_source + R"(
static void *work(void *early) {
    pthread_barrier_wait(&loaded);
    exercise(early, 0);
    return 0;
}
int main(int count, char **arguments) {
    pthread_t thread;
    char *early = malloc(8);
    pthread_barrier_init(&loaded, 0, 2);
    pthread_create(&thread, 0, work, malloc(8));
    dlclose(dlopen("./liba.so", RTLD_NOW));
    void *library = dlopen("./liba.so", RTLD_LAZY), *other = dlopen("./libb.so", RTLD_LAZY);
    make = dlsym(library, "make"), grow = dlsym(library, "grow");
    drop = dlsym(other, "drop"), poke = dlsym(other, "poke");
    pthread_barrier_wait(&loaded);
    pthread_join(thread, 0);
    void (*found)(void *) = dlsym(RTLD_DEFAULT, "free");
    found(make(1));
    return exercise(early, arguments[1]);
}
)";

class CcLibrary : public CcTest {
protected:
    void SetUp() override {
        write("lib.c", library_source);
        ASSERT_THAT(cc({"-O2", "-fPIC", "-c", "lib.c"}), IsSilent());
    }

    void link_library(const std::string& name) const {
        ASSERT_THAT(cc({"-shared", "-Wl,--no-undefined", "lib.o", "-o", name}), IsSilent());
    }

    void expect_checked() const {
        EXPECT_THAT(run({"./a.out"}), IsSilent());
        EXPECT_THAT(run({"./a.out", "overrun"}), FailsCheck("lib.c:7", "ownership"));
        EXPECT_THAT(run({"./a.out", "freed"}), FailsCheck("lib.c:7", "ownership"));
    }
};

TEST_F(CcLibrary, SharedInACheckedOrAnUncheckedProgram) {
    link_library("liba.so");
    write("main.c", linking_host);
    ASSERT_THAT(cc({"main.c", "./liba.so"}), IsSilent());
    expect_checked();
    ASSERT_THAT(clang({"main.c", "./liba.so"}), IsSilent());
    expect_checked();
    ASSERT_THAT(clang({"main.c", "./liba.so", "-fno-pie", "-no-pie", "-Wl,-z,now"}), IsSilent());
    expect_checked();
}

TEST_F(CcLibrary, TwoAreLoadedLateByACheckedOrAnUncheckedProgram) {
    link_library("liba.so");
    link_library("libb.so");
    write("main.c", loading_host);
    ASSERT_THAT(cc({"main.c", "-pthread"}), IsSilent());
    expect_checked();
    ASSERT_THAT(clang({"main.c", "-pthread"}), IsSilent());
    expect_checked();
}

TEST_F(CcLibrary, IsOpenedInAThreadWithItsOwnSymbolsFirstAndClosed) {
    write("plugin.c", R"(#include <stdlib.h>
static __thread char mine[7];
static void set(char *text) { text[6] = 1; }
void drop(char *block) { set(mine); free(block); }
)");
    write("main.c", R"(#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
static void *work(void *unused) {
    for (int i = 0; i < 4; ++i) {
        void *library = dlopen("./plugin.so", RTLD_NOW | RTLD_DEEPBIND);
        ((void (*)(char *))dlsym(library, "drop"))(malloc(3));
        dlclose(library);
    }
    return unused;
}
int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, work, 0);
    return pthread_join(thread, 0);
}
)");
    ASSERT_THAT(cc({"-shared", "-fPIC", "plugin.c", "-o", "plugin.so"}), IsSilent());
    ASSERT_THAT(clang({"main.c"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), IsSilent());
    ASSERT_THAT(cc({"main.c"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), Ends(71, testing::_, HasSubstr("a second copy of this run time")));
    ASSERT_THAT(clang({"-shared", "-fPIC", "plugin.c", "-o", "plugin.so"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), IsSilent());
}

TEST_F(CcLibrary, StaticInAnyLink) {
    ASSERT_THAT(run({"ar", "rcs", "liba.a", "lib.o"}), IsSilent());
    write("main.c", linking_host);
    const std::string runtime = std::filesystem::path(GRADUS_PROGRAM).parent_path() / "../lib/gradus";
    ASSERT_THAT(clang({"main.c", "liba.a", "-L", runtime, "-lgradus"}), IsSilent());
    expect_checked();
    ASSERT_THAT(cc_in("plain", {"main.c", "liba.a"}), IsSilent());
    expect_checked();
}

TEST_F(CcLibrary, AWeakGlobalHasAGapUnlessAnotherTakesItsPlace) {
    write("main.c", R"(#include <stdlib.h>
__attribute__((weak)) int table[2] = {1, 2};
int at(int *volatile p, int i) { return p[i]; }
int main(int count, char **arguments) { return at(table, atoi(arguments[1])); }
)");
    write("strong.c", "int table[8];\n");
    ASSERT_THAT(clang({"-c", "strong.c"}), IsSilent());
    for (const char* level : {"-O0", "-O2"}) {
        ASSERT_THAT(cc({level, "main.c"}), IsSilent());
        EXPECT_EQ(run({"./a.out", "1"}).status, 2);
        EXPECT_THAT(run({"./a.out", "2"}), FailsCheck("main.c:3", "ownership"));
        ASSERT_THAT(cc({level, "main.c", "strong.o"}), IsSilent());
        EXPECT_THAT(run({"./a.out", "2"}), IsSilent());
    }
}

TEST_F(CcLibrary, ExportsWhatAPlainBuildExports) {
    write("more.c", "//@ requires acc(*p); ensures acc(*p);\nvoid other(int *p);\n"
                    "//@ requires acc(*p); ensures acc(*p);\nvoid relay(int *p) { other(p); }\n"
                    "__attribute__((visibility(\"default\"))) int shown;\n");
    write("exports", "V1 { global: make; relay; local: *; };\n");
    const auto exports = [&] {
        return run({"nm", "-D", "--defined-only", "--format=just-symbols", "a.out"}).out;
    };
    for (const char* option : {"-O0", "-fvisibility=hidden", "-Wl,--version-script=exports"}) {
        const Arguments link = {"-shared", "-fPIC", "lib.c", "more.c", option};
        ASSERT_THAT(clang(link), IsSilent());
        const std::string expected = exports();
        ASSERT_THAT(cc(link), IsSilent());
        EXPECT_EQ(exports(), expected) << option;
    }
}

const std::string arena_source = R"(#include <stddef.h>
#include <string.h>
static _Alignas(16) char arena[1 << 24];
static size_t used;
void *malloc(size_t size) { void *block = arena + used; used += (size + 16) / 16 * 16; return block; }
void *calloc(size_t count, size_t size) { return malloc(count * size); }
void *realloc(void *old, size_t size) { return old ? memmove(malloc(size), old, size) : malloc(size); }
void free(void *block) { (void)block; }
int is_in_arena(char *block) { return block >= arena && block < arena + sizeof arena; }
)";

TEST_F(CcLibrary, AProgramMayHaveItsOwnAllocator) {
    link_library("liba.so");
    write("arena.c", arena_source);
    write("main.c", linking_host + R"(
int is_in_arena(char *);
//@ requires true; ensures true;
__attribute__((constructor)) static void confined(void) {
    char *made = make(4), *copied = strdup("text");
    poke(made, 3);
    if (!is_in_arena(made) || !is_in_arena(copied)) abort();
    drop(made);
})");
    ASSERT_THAT(cc_in("dynamic", {"main.c", "arena.c", "./liba.so"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), IsSilent());
    ASSERT_THAT(clang({"main.c", "arena.c", "./liba.so"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), IsSilent());
    ASSERT_THAT(cc({"-shared", "-fPIC", "arena.c", "-o", "libarena.so"}), IsSilent());
    ASSERT_THAT(cc_in("dynamic", {"main.c", "./libarena.so", "./liba.so"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), IsSilent());
}

TEST_F(CcLibrary, AProgramMayWrapTheAllocatorAndReuseTheNamesOfHooks) {
    write("names.c", R"(int signal = 1;
int getline(char *text, int size) { return text[size]; }
int munmap(int x) { return x + signal; }
int relay(void) { return getline("ab", 2) + munmap(1); }
)");
    write("main.c", R"(#include <stdio.h>
#include <stdlib.h>
static int blocks;
void *__real_malloc(size_t), __real_free(void *);
void *__wrap_malloc(size_t size) { ++blocks; return (char *)__real_malloc(size + 16) + 16; }
void __wrap_free(void *block) { --blocks; __real_free((char *)block - 16); }
int relay(void);
int main(int count, char **arguments) {
    char *block = malloc(4);
    block[count + 2] = 1;
    printf("%d %d ", blocks, relay());
    free(block);
    printf("%d\n", blocks);
})");
    ASSERT_THAT(cc({"main.c", "names.c", "-Wl,--wrap=malloc,--wrap=free"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), Prints("1 2 0\n"));
    EXPECT_THAT(run({"./a.out", "overrun"}), FailsCheck("main.c:10", "ownership"));
}

} // namespace
} // namespace gradus::tests
