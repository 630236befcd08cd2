// expect: rejected ensures
// A local's lifetime ends before the postcondition is shown.
//@ requires true;
/*@ ensures acc(*\result); @*/ // <- here
int *escape(void)
{
    int local = 1;
    int *p = &local;
    return p;
}
