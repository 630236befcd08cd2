// expect: proved
// After a join, a list is folded on one way and open three nodes deep on another.
#include <stddef.h>
struct node {
    int value;
    struct node *next;
};
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);

//@ requires list(n);
//@ ensures list(n);
void touch(struct node *n, int deep)
{
    if (deep && n != NULL && n->next != NULL && n->next->next != NULL)
        n->next->next->value = 0;
    else if (n != NULL && deep < 0)
        n->value = 1;
}
