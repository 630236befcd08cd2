// expect: rejected ensures
// One list is not two.
#include <stddef.h>
struct node {
    int value;
    struct node *next;
};
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);

//@ requires list(n);
//@ ensures list(n);
/*@ ensures list(\result); @*/ // <- here
struct node *share(struct node *n)
{
    return n;
}
