// expect: proved
// A read of a variable that was never set gets a warning, and one that was set on some way does not.
//@ requires true;
//@ ensures true;
int f(int c)
{
    int never, sometimes;
    if (c)
        sometimes = 1;
    if (c)
        return sometimes;
    return never; // <- warning uninitialised
}
