// expect: rejected requires
// What the callee would ensure does not make the doomed path infeasible.
//@ requires n > 0;
//@ ensures \result == n && \result > 0;
int keep(int n)
{
    return n;
}

int main(void)
{
    return keep(-1); // <- here
}
