// expect: passes
// Quantifiers over a range of an array state that it ends up sorted.
#include <stdio.h>
#include <stdlib.h>

//@ preserves acc(a[0..n]);
//@ ensures \forall k in 1..n: a[k - 1] <= a[k];
static void sort(int* a, int n) {
    for (int done = 1; done < n; done++)
    //@ loop_invariant 1 <= done && acc(a[0..n]);
    {
        const int value = a[done];
        int hole = done;
        for (; hole > 0 && a[hole - 1] > value; hole--)
            a[hole] = a[hole - 1];
        a[hole] = value;
        //@ assert \forall k in 0..done: a[k] <= a[k + 1];
    }
}

int main(int argc, char** argv) {
    const int size = argc > 1 ? atoi(argv[1]) : 200;
    int* values = size > 0 ? malloc((size_t)size * sizeof *values) : NULL;
    if (values == NULL)
        return 1;
    for (long i = 0; i < size; i++)
        values[i] = (int)(i * 7919 % 10007);
    sort(values, size);
    printf("least %d, median %d, greatest %d\n", values[0], values[size / 2], values[size - 1]);
    free(values);
    return 0;
}
