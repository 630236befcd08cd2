// `\forall` over an owned range
#include "array.h"

// clang-format off
#define HOLDS(a) acc(*a) && acc(a->items[0 .. a->count]) && \forall i in 0 .. a->count: a->items[i] >= 0
// clang-format on

static bool check(const struct array* a) {
    for (size_t i = 0; i < a->count; ++i)
        if (a->items[i] < 0)
            return false;
    return true;
}

#include "harness.h"
