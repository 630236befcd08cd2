// expect: proved
// Repeated subtraction gives what C's `/` and `%` give.
//@ requires n >= 0 && d > 0 && acc(*rest);
//@ ensures \result == n / d && acc(*rest) && *rest == n % d;
int divide(int n, int d, int *rest)
{
    int q = 0;
    int r = n;
    //@ loop_invariant n == q * d + r && r >= 0 && q >= 0 && q + r <= n;
    while (r >= d) {
        r -= d;
        q++;
    }
    *rest = r;
    return q;
}
