// expect: proved
// A precondition that nothing satisfies proves everything, and says so.
/*@ requires acc(*p) && acc(*q) && p == q; @*/ // <- warning vacuous
//@ ensures false;
void never(int *p, int *q)
{
}
