// Programs that define functions of the C library themselves.
#include "tests/cli/cc_fixture.h"

namespace gradus::tests {
namespace {

const std::string replacements = R"(#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
static int counts[1];
int rand(void) { return ++counts[0]; }
char *strndup(const char *text, size_t size) {
    char *copy = calloc(size + 1, 1);
    for (size_t i = 0; i < size; ++i) copy[i] = text[i];
    return ++counts[0], copy;
}
ssize_t getline(char **line, size_t *size, FILE *stream) { *line = realloc(*line, *size = 4); return ++counts[0]; }
int sprintf(char *text, const char *format, ...) { *text = *format; return ++counts[0]; }
int sscanf(const char *text, const char *format, ...) { return ++counts[0]; }
//@ requires true; ensures true;
int from_the_same_file(void) { return rand(); }
)";

const std::string user_of_replacements = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int from_the_same_file(void);
//@ requires cstring(format); ensures true;
static void use(const char *format) {
    char text[4], *line = 0, *copy = strndup(format, 1);
    size_t size = 0;
    free(copy);
    printf("%d ", rand());
    printf("%d ", sprintf(text, format, 1234567));
    printf("%d ", sscanf("1", format, &size));
    printf("%zd\n", getline(&line, &size, 0));
    free(line);
}
int main(int count, char **arguments) {
    use("%d");
    return count > 1 && from_the_same_file();
}
)";

using CcReplacement = CcTest;

TEST_F(CcReplacement, IsCalledAndMayUseItsOwnMemoryAsTheLibraryWould) {
    write("own.c", replacements);
    write("main.c", user_of_replacements);
    const auto expect_replaced = [&] {
        EXPECT_THAT(run({"./a.out"}), Prints("2 3 4 5\n"));
        EXPECT_THAT(run({"./a.out", "confined"}), FailsCheck("own.c:5", "ownership"));
    };
    for (const char* mode : {"gradual", "dynamic"}) {
        ASSERT_THAT(cc_in(mode, {"-w", "main.c", "own.c"}), IsSilent());
        expect_replaced();
    }
    ASSERT_EQ(gradus({"build", "main.c", "own.c", "-o", "a.out"}).status, 0);
    expect_replaced();
}

TEST_F(CcReplacement, OfWhatTheRunTimeCallsToo) {
    write("own.c", R"(#include <stddef.h>
#define OWN __attribute__((no_builtin))
OWN size_t strlen(const char *s) { size_t n = 0; while (s[n]) n++; return n; }
OWN void *memset(void *d, int c, size_t n) { while (n--) ((char *)d)[n] = c; return d; }
OWN void *memcpy(void *d, const void *s, size_t n) { while (n--) ((char *)d)[n] = ((char *)s)[n]; return d; }
)");
    write("main.c", R"(#include <stdlib.h>
#include <string.h>
//@ preserves acc(text[0..3]);
static void clear(char *text, int size) { /*@ assert ?; @*/ memset(text, 0, size); }
int main(int count, char **arguments) {
    char local[200], *text = realloc(memset(malloc(900), 'a', 900), 2000);
    clear(text + 500, count + 2);
    return strlen(memcpy(local, text + 401, count * 100)) != 99;
}
)");
    ASSERT_THAT(cc({"main.c", "own.c"}), IsSilent());
    EXPECT_THAT(run({"./a.out"}), IsSilent());
    EXPECT_THAT(run({"./a.out", "overrun"}), FailsCheck("main.c:4", "ownership"));
}

} // namespace
} // namespace gradus::tests
