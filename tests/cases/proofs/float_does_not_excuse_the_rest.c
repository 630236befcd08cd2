// expect: rejected division
// An error that has nothing to do with floating point is still one.
//@ requires true;
//@ ensures true;
int f(double x, int d)
{
    int sign = 1;
    if (x < 0)
        sign = -1;
    return sign * (1 / d); // <- here
}
