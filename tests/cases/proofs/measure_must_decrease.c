// expect: rejected decreases
// A recursive call with the same argument does not terminate.
//@ requires n >= 0;
//@ ensures true;
/*@ decreases n; @*/ // <- here
int down(int n)
{
    if (n == 0)
        return 0;
    return n % 2 ? down(n - 1) : down(n);
}
