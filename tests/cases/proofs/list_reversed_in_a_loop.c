// expect: proved
// Two lists in one invariant are folded and unfolded without hints.
#include <stddef.h>
struct node {
    int value;
    struct node *next;
};
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);

//@ requires list(rest);
//@ ensures list(\result);
struct node *reverse(struct node *rest)
{
    struct node *done = NULL;
    //@ loop_invariant list(rest) && list(done);
    while (rest != NULL) {
        struct node *next = rest->next;
        rest->next = done;
        done = rest;
        rest = next;
    }
    return done;
}
