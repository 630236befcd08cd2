// expect: proved
// After a join the result is a new node on one path and the old list on the other.
#include <stdlib.h>
struct node { int value; struct node *next; };
//@ predicate list(struct node *p) = p == NULL ? true : acc(*p) && freeable(p) && list(p->next);
struct node *push(struct node *head, int value)
//@ requires list(head);
//@ ensures list(\result);
{
    struct node *fresh = malloc(sizeof *fresh);
    if (fresh) {
        fresh->value = value;
        fresh->next = head;
        head = fresh;
    }
    return head;
}
struct node *without(struct node *rest, int value)
//@ requires list(rest);
//@ ensures list(\result);
{
    struct node *kept = NULL;
    while (rest)
    //@ loop_invariant list(rest) && list(kept);
    {
        struct node *next = rest->next;
        if (rest->value == value) {
            free(rest);
        } else {
            rest->next = kept;
            kept = rest;
        }
        rest = next;
    }
    return kept;
}
