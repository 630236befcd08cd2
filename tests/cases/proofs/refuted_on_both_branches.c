// expect: rejected assert
// Each branch meets a refuted obligation, so no run can return.
void f(int x)
{
    if (x > 2) {
        /*@ assert x < 0; @*/ // <- error assert
    } else {
        /*@ assert x > 2; @*/ // <- error assert
    }
}
