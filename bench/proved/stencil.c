// Loops that a compiler turns into vector instructions.
#include <stdio.h>

enum { SIZE = 2000, ROUNDS = 2000 };

//@ requires n >= 2 && acc(to[0..n]) && readable(from[0..n]);
//@ ensures acc(to[0..n]);
void smooth(unsigned* restrict to, const unsigned* restrict from, int n) {
    to[0] = from[n - 1];
    //@ loop_invariant 1 <= i && acc(to[0..n]);
    for (int i = 1; i < n - 1; i++)
        to[i] = from[i - 1] + 2 * from[i] + from[i + 1] / 4;
    to[n - 1] = from[0];
}

//@ requires true;
//@ ensures true;
int main(void) {
    unsigned even[SIZE], odd[SIZE];
    //@ loop_invariant 0 <= i && acc(even);
    for (int i = 0; i < SIZE; i++)
        even[i] = (unsigned)i;
    //@ loop_invariant acc(even) && acc(odd);
    for (int round = 0; round < ROUNDS; round++) {
        smooth(odd, even, SIZE);
        smooth(even, odd, SIZE);
    }
    printf("%u\n", even[SIZE / 2]);
    return 0;
}
