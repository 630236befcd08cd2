// expect: passes
// A `freeable` inside a `readable` moves nothing, so the same right may be passed beside it.
#include <stdlib.h>

//@ predicate block(int *p) = acc(*p) && freeable(p);

//@ requires readable(block(p)) && freeable(p);
//@ ensures freeable(p);
static void inspect(int *p)
{
    (void)p;
}

int main(void)
{
    int *p = calloc(1, sizeof *p);
    void (*call)(int *) = inspect;
    if (p != NULL)
        call(p);
    free(p);
    return 0;
}
