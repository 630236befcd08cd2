// An owned range, beside a read of each element
#include "array.h"

//@ predicate owned(struct array* a) = acc(*a) && acc(a->items[0..a->count]);
#define HOLDS(a) owned(a)

static bool check(const struct array* a) {
    for (size_t i = 0; i < a->count; ++i)
        (void)((const volatile int*)a->items)[i];
    return true;
}

#include "harness.h"
