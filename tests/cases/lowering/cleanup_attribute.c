// expect: passes
// Cleanup functions run in reverse order on every way out of a block.
#include <assert.h>

static int trace;

static void note(int *digit) { trace = 10 * trace + *digit; }

static int run(int early)
{
    __attribute__((cleanup(note))) int outer = 1;
    for (;;) {
        __attribute__((cleanup(note))) int inner = 2;
        if (early)
            return trace;
        __attribute__((cleanup(note))) int last = 3;
        break;
    }
    return trace;
}

int main(void)
{
    assert(run(1) == 0 && trace == 21);
    assert(run(0) == 2132 && trace == 21321);
    return 0;
}
