// expect: proved
// Facts about what a loop cannot write survive it, even if it calls a function without a contract.
void idle(void)
{
}

//@ requires acc(*p) && *p == 7;
//@ ensures acc(*p) && *p == 7;
void wait(int *p)
{
    //@ loop_invariant i <= 3;
    for (int i = 0; i < 3; i++)
        idle();
}
