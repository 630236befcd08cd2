// A sorted array, in a predicate
#include "array.h"

/*@ predicate sorted(struct array* a) =
      acc(*a) && acc(a->items[0..a->count]) && \forall i in 1..a->count: a->items[i - 1] <= a->items[i]; @*/
#define HOLDS(a) sorted(a)

static bool check(const struct array* a) {
    for (size_t i = 1; i < a->count; ++i)
        if (a->items[i - 1] > a->items[i])
            return false;
    return true;
}

#include "harness.h"
