// expect: rejected free
// Owning a block's bytes is not enough to free it.
// says: add 'freeable(p)'
#include <stdlib.h>

//@ requires acc(*p);
//@ ensures true;
void drop(int *p)
{
    free(p); // <- here
}
