// expect: proved
// Bounds on the factors that only the solver can find rule out overflow.
//@ requires 0 <= a && a <= b && b <= c && c <= 1000 && 0 <= big && big <= 2000 * b;
//@ ensures \result == a * big;
int scale(int a, int b, int c, int big)
{
    return a * big;
}
