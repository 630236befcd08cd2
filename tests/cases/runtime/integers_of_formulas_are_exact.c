// expect: passes
// Formulas compute past 64 and 128 bits, and never convert a negative number.
#include <limits.h>

//@ function int factorial(int n) requires n >= 0 decreases n = n == 0 ? 1 : n * factorial(n - 1);

static void check(int n, unsigned long most, long least, int minus_one, unsigned one)
{
    //@ assert minus_one < one && most + 1 > most && -least > 0 && least / minus_one == -least;
    //@ assert least % minus_one == 0 && (unsigned char)(most + 2) == 1 && ~most < 0;
    //@ assert most * most * most / most / most == most;
    //@ assert factorial(n) / factorial(n - 2) == n * (n - 1) && factorial(n) % 101 == 100;
    //@ assert (1 << 3 * n) >> 3 * n - 1 == 2 && (minus_one << 2 * n) >> 4 * n == -1;
}

int main(void)
{
    check(100, ULONG_MAX, LONG_MIN, -1, 1);
    return 0;
}
