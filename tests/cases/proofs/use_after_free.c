// expect: rejected ownership
// The report says where the block was freed.
// says: freed here
#include <stdlib.h>

//@ requires acc(*p) && freeable(p);
//@ ensures true;
int take(int *p)
{
    free(p);
    return *p; // <- here
}
