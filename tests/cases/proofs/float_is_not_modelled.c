// expect: passes
// What depends on floating point stays checked, even at a precise place.
//@ requires true;
//@ ensures true;
int main(void)
{
    double half = 0.5;
    int one = (int)(half * 2);
    /*@ assert one == 1; @*/ // <- warning unmodelled
    return 0;
}
