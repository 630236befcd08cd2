// expect: passes
// A range may be larger than the array, if the quantifier stops in time.
#include <stdint.h>
#include <stdlib.h>

static void check(int* a, size_t count, int* nowhere) {
    //@ assert ? && \exists i in 0..count: a[i] == 7;
    //@ assert ? && \forall i in 0..4: i > 0 ==> a[i - 1] <= a[i];
    //@ assert ? && \forall i in 0..count - count: a[i + *nowhere] == 1;
    //@ assert ? && \forall i in 0..4: \forall j in i..4: a[i] <= a[j] && a[(j - 1) / 2] <= a[j];
}

int main(void) {
    int* a = calloc(4, sizeof *a);
    a[3] = 7;
    check(a, 4, NULL);
    check(a, 5, NULL);
    check(a, SIZE_MAX, NULL);
}
