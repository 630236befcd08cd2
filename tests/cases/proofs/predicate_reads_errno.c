// expect: caught assert
// A predicate that reads ambient memory does not stay true when that memory changes.
#include <errno.h>
//@ predicate fresh(int at) = errno == at;
static void advance(void)
//@ requires fresh(1);
{
    errno = 2;
    //@ assert fresh(1); // <- here
}
int main(void) {
    errno = 1; advance();
    return 0;
}
