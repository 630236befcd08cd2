// Removal from a doubly linked list with a count. The bug forgets the tail.
#include <stdlib.h>

struct link {
    struct link *previous, *next;
    int value;
};

struct deque {
    struct link *head, *tail;
    unsigned count;
};

/*@ predicate links(struct link* l, struct link* before, struct link* last, int count) =
      l == NULL ? before == last && count == 0
                : acc(*l) && freeable(l) && l->previous == before && links(l->next, l, last, count - 1);
@*/

//@ preserves acc(*d) && links(d->head, NULL, d->tail, d->count);
void erase(struct deque* d, int value) {
    struct link* l = d->head;
    while (l != NULL && l->value != value)
        l = l->next;
    if (l == NULL)
        return;
    *(l->previous != NULL ? &l->previous->next : &d->head) = l->next;
    if (l->next != NULL)
        l->next->previous = l->previous;
#ifdef BUG
    else if (l->previous == NULL)
#else
    else
#endif
        d->tail = l->previous;
    d->count--;
    free(l);
}
