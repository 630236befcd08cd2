// expect: passes
// Integers in formulas keep their values, and only a cast wraps.
#include <limits.h>
#include <stdint.h>

int main(void) {
    int most = INT_MAX, minus = -1;
    unsigned one = 1;
    uint64_t all = UINT64_MAX;
    //@ assert most + 1 > most && minus < one && ~one == -2;
    //@ assert all * all > all && (uint64_t)(all * all) == 1 && (one << 100) >> 99 == 2;
    //@ assert (unsigned char)minus == UCHAR_MAX && minus * 7 / 2 == -3 && (minus & 0xff) == 255;
    //@ assert (minus < 0 ? minus : one) == -1 && INT_MIN == -INT_MAX - 1;
    return most + minus + one + all == 0;
}
