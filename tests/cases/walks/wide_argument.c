// expect: fails assert
// An argument that no machine word holds keeps its value.
// stderr: least = 9223372036854775808
#include <limits.h>
#include <stdlib.h>

//@ predicate above(long* p, long least) = acc(*p) && *p >= least;

static void check(long* p, long base, int step) {
    //@ assert ? && above(p, base + step); // <- here
}

int main(void) {
    long* p = calloc(1, sizeof *p);
    check(p, LONG_MIN, -1);
    for (int i = 0; i < 100; ++i)
        check(p, LONG_MIN, 0);
    check(p, LONG_MAX, 1);
}
