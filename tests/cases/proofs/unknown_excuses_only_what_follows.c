// expect: rejected assert
// To show `? && A` at a precise place, A must be proved.
//@ requires true;
//@ ensures true;
void f(int x)
{
    /*@ assert ? && x > 0; @*/ // <- here
    /*@ assert x > 1; @*/ // <- checked assert
}
