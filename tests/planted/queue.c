// A queue as a list segment and a last cell. The bug leaves the back dangling when the queue empties.
#include <stdlib.h>

typedef struct cell {
    double weight;
    struct cell* next;
}* cell;

typedef struct {
    cell front, back;
}* queue;

/*@ predicate segment(cell from, cell to) = from == to ? true : acc(*from) && freeable(from) && segment(from->next, to);

    predicate fifo(queue q) =
      acc(*q) && (q->front == NULL ? q->back == NULL
                                   : acc(*q->back) && freeable(q->back) && q->back->next == NULL &&
                                     segment(q->front, q->back));
@*/

//@ preserves fifo(q);
//@ requires acc(*weight);
//@ ensures acc(*weight);
int dequeue(queue q, double* weight) {
    cell first = q->front;
    if (first == NULL)
        return 0;
    *weight = first->weight;
    q->front = first->next;
#ifndef BUG
    if (q->front == NULL)
        q->back = NULL;
#endif
    free(first);
    return 1;
}
