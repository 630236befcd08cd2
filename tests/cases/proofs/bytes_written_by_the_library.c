// expect: passes
// A true claim about what `memset`, `memcpy` and `memmove` wrote is no error.
#include <string.h>

//@ predicate cstring(int n) = n > 0;

//@ requires true;
//@ ensures true;
int main(void)
{
    int a[3], b[3];
    memset(a, 0, sizeof a);
    a[0] = 7;
    memcpy(b, a, sizeof a);
    memmove(b + 1, b, 2 * sizeof *b);
    //@ assert b[1] == 7 && b[2] == 0;
    return strcmp("x", (char *)&a[1]) == 0;
}
