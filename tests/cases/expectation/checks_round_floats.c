// expect: rejected expectation
// With exact arithmetic each assertion would go the other way, and the bound would hold.
#include <gradus/random.h>

int sum_passes(void)
//@ ensures \expected(\result) <= 0; // <- error expectation
{
    double a = 0.1, b = 0.2;
    //@ assert a + b != 0.3;
    return 1;
}

int constant_passes(void)
//@ ensures \expected(\result) <= 0; // <- error expectation
{
    double sum = 0.1 + 0.2;
    float narrow = 0.1f;
    //@ assert sum > 0.3 && narrow != 0.1;
    return 1;
}

void sum_fails(void)
//@ ensures \probability(true) >= 1; // <- error expectation
{
    double a = 0.1, b = 0.2;
    //@ assert a + b == 0.3;
}
