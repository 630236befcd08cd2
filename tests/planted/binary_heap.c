// Taking the least item from a heap in an array. The bug overlooks a right child at the very end.
#include <stddef.h>

struct heap {
    long* items;
    size_t count, capacity;
};

/*@ predicate heap(struct heap* h) =
      acc(*h) && h->count <= h->capacity && acc(h->items[0..h->capacity]) &&
      \forall i in 1..h->count: h->items[(i - 1) / 2] <= h->items[i];
@*/

//@ requires heap(h) && unfolding heap(h) in (h->count > 0);
//@ ensures heap(h);
long take(struct heap* h) {
    long* a = h->items;
    const long least = a[0];
    a[0] = a[--h->count];
    for (size_t i = 0, child; (child = 2 * i + 1) < h->count; i = child) {
#ifdef BUG
        if (child + 2 < h->count && a[child + 1] < a[child])
#else
        if (child + 1 < h->count && a[child + 1] < a[child])
#endif
            child++;
        if (a[i] <= a[child])
            break;
        const long moved = a[i];
        a[i] = a[child];
        a[child] = moved;
    }
    return least;
}
