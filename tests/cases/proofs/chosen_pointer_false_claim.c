// expect: rejected ensures
// A write through a pointer that is one of two cells may change either.
//@ requires acc(*a) && acc(*b) && *b == 2;
//@ ensures acc(*a) && acc(*b);
/*@ ensures *b == 2; @*/ // <- here
void set_one(int *a, int *b, int first)
{
    int *chosen = a;
    if (!first)
        chosen = b;
    *chosen = 9;
}
