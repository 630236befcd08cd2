// expect: passes
// Vectors, complex numbers, atomics, assembly and builtins compute what they do in a plain build.
#include <assert.h>
#include <complex.h>
#include <math.h>
#include <stdatomic.h>

typedef int four __attribute__((vector_size(16)));

int main(void)
{
    four v = {1, 2, 3, 4};
    v = v * 2 + __builtin_shufflevector(v, v, 3, 2, 1, 0);
    v[1] += 10;
    assert(v[0] == 6 && v[1] == 17 && (-v)[3] == -9);

    double complex z = 1.0 + 2.0 * I;
    z *= z;
    __imag__ z += 1;
    assert(__real__ z == -3 && __imag__ z == 5 && z);

    atomic_int counter = 1;
    counter += 2;
    counter++;
    int expected = 4;
    assert(atomic_compare_exchange_strong(&counter, &expected, 9) && atomic_fetch_add(&counter, 1) == 9);
    assert(counter == 10);

    int product, moved = 3;
    __asm__("" : "+r"(moved));
    assert(__builtin_mul_overflow(1 << 20, 1 << 20, &product) && __builtin_popcount(moved) == 2);
    assert(isinf(HUGE_VAL) && isnan(NAN) && 0.1f != 0.1 && 1e300 > 1e299 && 0x1p-1074 > 0);
    assert(_Generic(moved, int: 1, default: 0) && ({ int twice = 2 * moved; twice; }) == 6);
    return 0;
}
