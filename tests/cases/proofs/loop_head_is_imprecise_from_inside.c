// expect: passes
// A `?` late in a loop's body excuses the start of the body, and what follows the loop.
int next(void)
{
    return 1;
}

//@ requires true;
//@ ensures true;
int main(void)
{
    int step = 1;
    int total = 0;
    //@ loop_invariant 0 <= i && i <= 3;
    for (int i = 0; i < 3; i++) {
        total = 6 / step; // <- checked division
        step = next();
    }
    /*@ assert total == 6; @*/ // <- checked assert
    return 0;
}
