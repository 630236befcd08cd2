// expect: proved
// Separation implies that pointers differ, also after one of the cells has been given away.
#include <stdlib.h>
struct node {
    int value;
    struct node *next;
};
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && freeable(n) && list(n->next);

//@ requires acc(*a) && freeable(a) && acc(*b) && head != NULL && list(head) && acc(*spare);
//@ ensures acc(*b) && list(head) && acc(*spare);
void compare(int *a, int *b, struct node *head, struct node *spare)
{
    free(a);
    //@ assert a != b && spare != head && spare != NULL;
}
