// expect: passes
// Even a loop that never repeats has the invariant `?`.
//@ requires true;
//@ ensures true;
int f(int d)
{
    int n = 6;
    do {
        n++;
    } while (0);
    //@ assert n == 7;
    return n / d; // <- checked division
}
