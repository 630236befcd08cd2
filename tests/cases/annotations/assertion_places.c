// expect: proved
// An assertion belongs to the branch, body, label or block end that it stands in.
//@ requires 0 <= x && x < 100;
//@ ensures true;
int places(int x)
{
    if (x > 5)
        //@ assert x > 5;
        x = 6;
    else
        //@ assert x <= 5;
        x = 5;
    if (x == 6) {
        //@ assert x == 6;
    }
    switch (x) {
    case 5:
        //@ assert x == 5;
        x = 7;
        //@ assert x == 7;
    default:
        //@ assert x == 6 || x == 7;
        break;
    }
    //@ loop_invariant 0 <= i && i <= 3;
    for (int i = 0; i < 3; i++)
        //@ assert i < 3;
        ;
    return ({
        enum { ONE = 1 };
        int x = ONE;
        //@ assert x == ONE;
        x;
    });
}
