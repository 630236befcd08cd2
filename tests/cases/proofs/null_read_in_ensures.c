// expect: rejected ensures
// A postcondition that reads through a null result is an error.
#include <stddef.h>
struct cell { int value; };
struct cell *make(void)
//@ requires true;
//@ ensures ? && \result->value == 1;
{
    return NULL;
}
