// expect: rejected ownership
// Freeing needs all the bytes.
#include <stdlib.h>
struct node {
    int value;
    struct node *next;
};

//@ requires acc(n->value) && freeable(n);
//@ ensures true;
void drop(struct node *n)
{
    free(n); // <- here
}
