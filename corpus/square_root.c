// expect: proved
// Bisection finds the integer square root of any int that is not negative.
#include <stdio.h>

//@ requires n >= 0;
//@ ensures 0 <= \result && \result * \result <= n && n < (\result + 1) * (\result + 1);
static int square_root(int n) {
    int low = 0;
    int high = 46341;
    while (high - low > 1)
    //@ loop_invariant 0 <= low && low < high && high <= 46341;
    //@ loop_invariant low * low <= n && n < high * high;
    //@ decreases high - low;
    {
        const int middle = low + (high - low) / 2;
        if (middle * middle <= n)
            low = middle;
        else
            high = middle;
    }
    return low;
}

//@ requires true;
//@ ensures true;
int main(void) {
    printf("%d %d %d\n", square_root(0), square_root(99), square_root(2147483647));
    return 0;
}
