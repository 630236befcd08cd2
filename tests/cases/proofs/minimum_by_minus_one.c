// expect: rejected division
// A divisor other than 0 is not enough.
//@ requires d != 0;
//@ ensures true;
int divide(int n, int d)
{
    return n / d; // <- here
}
