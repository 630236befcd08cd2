// expect: fails assert
// The last pass of a quantifier reads one element too many.
// stderr: i = 100
#include <stdlib.h>

static void check(int* a, size_t count) {
    //@ assert ? && \forall i in 0..count: a[i] <= a[i + 1]; // <- here
}

int main(void) {
    int* a = calloc(101, sizeof *a);
    check(a, 0);
    check(a, 100);
    check(a, 101);
}
