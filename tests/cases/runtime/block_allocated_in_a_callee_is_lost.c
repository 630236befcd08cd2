// expect: fails ownership
// A block that a precise `ensures` does not name is lost, although a helper allocated it.
// stderr: lost
#include <stdlib.h>

static int *make(void)
{
    return calloc(1, sizeof(int));
}

//@ requires true;
//@ ensures true;
static int *hide(void)
{
    return make();
}

static int peek(int *cell)
{
    return *cell; // <- here
}

int main(void)
{
    return peek(hide());
}
