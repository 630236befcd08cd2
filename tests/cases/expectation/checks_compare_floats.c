// expect: shown expectation
// A check that only compares floats is part of a proof.
#include <gradus/random.h>

static bool coin(double p)
//@ requires ? && 0 <= p && p <= 1;
{
    return gr_bernoulli(p);
}

bool third(void)
//@ ensures \probability(\result) == 1.0 / 3;
{
    double p = 1.0 / 3;
    return coin(p);
}
