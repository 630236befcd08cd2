// expect: rejected expectation
// The callee's assertion is not checked, so it stops no run.
__attribute__((no_sanitize("address"))) static int same(int x) {
    //@ assert x == 0;
    return x;
}

int one(void)
//@ ensures \expected(\result) <= 0; // <- here
{
    return same(1);
}
