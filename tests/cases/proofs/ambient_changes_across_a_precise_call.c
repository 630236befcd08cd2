// expect: fails assert
// A callee needs no `acc` to write a static local, to which the caller may have a pointer.
//@ requires true;
//@ ensures true;
int *bump(void)
{
    static int counter;
    counter = counter < 100 ? counter + 1 : 0;
    return &counter;
}

//@ requires ? && acc(*p);
void observe(int *p)
{
    *p = 5;
    bump();
    /*@ assert *p == 5; @*/ // <- here
}

int main(void)
{
    observe(bump());
    return 0;
}
