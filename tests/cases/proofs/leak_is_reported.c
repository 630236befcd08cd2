// expect: proved
// Memory that a precise contract does not hand back gets a warning, but an empty list does not.
#include <stdlib.h>
struct node {
    int value;
    struct node *next;
};
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);

//@ requires list(n);
//@ ensures true;
int forget(struct node *n)
{
    if (n == NULL)
        return 0;
    return 1; // <- warning leak
}
