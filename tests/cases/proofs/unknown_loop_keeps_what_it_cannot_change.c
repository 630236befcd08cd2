// expect: proved
// A loop without an invariant forgets only what it may write.
//@ requires acc(*p) && *p == 3 && d > 0;
//@ ensures acc(*p) && *p == 3;
unsigned count(int *p, int d)
{
    unsigned total = 0;
    for (unsigned i = 0; i < 10; i++)
        total += *p / d;
    return total;
}
