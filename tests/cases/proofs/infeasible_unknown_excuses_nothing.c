// expect: rejected assert
// A `?` on a way that cannot be taken leaves the place precise.
void unknown(void);

//@ requires x > y;
//@ ensures true;
void f(int x, int y)
{
    if (y > x)
        unknown();
    /*@ assert x > 0; @*/ // <- here
}
