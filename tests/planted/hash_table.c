// A table of chains, in which each key is in its bucket. The bug mishandles negative keys.
#include <stdlib.h>

struct entry {
    int key;
    struct entry* next;
};

struct table {
    int size;
    struct entry* buckets[];
};

/*@ predicate chain(struct entry* e, int bucket, int size) =
      e != NULL ==> acc(*e) && (e->key % size + size) % size == bucket && chain(e->next, bucket, size);
@*/

/*@ preserves acc(t->size) && 0 < t->size && t->size < 1000 && acc(t->buckets[0..t->size]) &&
              \forall i in 0..t->size: chain(t->buckets[i], i, t->size);
@*/
void add(struct table* t, int key) {
    struct entry* e = malloc(sizeof *e);
    if (e == NULL)
        return;
#ifdef BUG
    const int bucket = abs(key % t->size);
#else
    const int bucket = (key % t->size + t->size) % t->size;
#endif
    *e = (struct entry){key, t->buckets[bucket]};
    t->buckets[bucket] = e;
}
