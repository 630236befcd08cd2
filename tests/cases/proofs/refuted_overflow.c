// expect: rejected overflow
// An overflow that is certain is an error at a precise place.
//@ requires x == 2147483647;
//@ ensures true;
int next(int x)
{
    return x + 1; // <- here
}
