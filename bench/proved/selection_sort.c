// Short loops over one array, through calls.
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 4000 };

//@ requires 0 <= from && from < to && readable(a[0..to]);
//@ ensures from <= \result && \result < to;
int least(const int* a, int from, int to) {
    int best = from;
    //@ loop_invariant from <= best && best < i && i <= to;
    for (int i = from + 1; i < to; i++)
        if (a[i] < a[best])
            best = i;
    return best;
}

//@ preserves acc(a[0..n]);
void sort(int* a, int n) {
    //@ loop_invariant 0 <= i && acc(a[0..n]);
    for (int i = 0; i < n; i++) {
        const int found = least(a, i, n);
        const int displaced = a[i];
        a[i] = a[found];
        a[found] = displaced;
    }
}

//@ requires true;
//@ ensures true;
int main(void) {
    int* values = malloc(SIZE * sizeof *values);
    if (values == NULL)
        abort();
    //@ loop_invariant 0 <= i && acc(values[0..SIZE]);
    for (int i = 0; i < SIZE; i++)
        values[i] = i * 7919 % 10007;
    sort(values, SIZE);
    printf("%d\n", values[SIZE / 2]);
    free(values);
    return 0;
}
