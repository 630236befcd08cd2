// expect: proved
// A precise callee that uses nothing ambient leaves an imprecise caller's facts alone.
//@ requires acc(*p) && *p < 100;
//@ ensures acc(*p) && *p == \old(*p) + 1;
void increment(int *p)
{
    ++*p;
}

//@ requires ? && acc(*a) && acc(*b) && *a == 0 && *b == 0;
//@ ensures ? && acc(*a) && acc(*b) && *a == 1 && *b == 1;
void both(int *a, int *b)
{
    increment(a);
    increment(b);
}
