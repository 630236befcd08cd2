// expect: proved
// Adding up 1 to n gives n(n + 1)/2, with no overflow for the largest n whose sum fits an int.
#include <stdio.h>

#define LARGEST 65535

//@ requires 0 <= n && n <= LARGEST;
//@ ensures 2 * \result == n * (n + 1);
static int triangle(int n) {
    int sum = 0;
    for (int row = 1; row <= n; row++)
    //@ loop_invariant 1 <= row && row <= n + 1 && 2 * sum == (row - 1) * row;
    //@ decreases n - row;
    {
        sum += row;
    }
    return sum;
}

//@ requires true;
//@ ensures true;
int main(void) {
    const int hundredth = triangle(100);
    //@ assert hundredth == 5050;
    printf("%d %d\n", hundredth, triangle(LARGEST));
    return 0;
}
