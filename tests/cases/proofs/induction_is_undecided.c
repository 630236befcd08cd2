// expect: passes
// A true claim that needs induction is no error, and stays checked.
#include <stddef.h>
struct node {
    int value;
    struct node *next;
};
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);
//@ predicate segment(struct node *a, struct node *b) = a == b ? true : acc(*a) && segment(a->next, b);

//@ requires list(n);
/*@ ensures segment(n, NULL); @*/ // <- warning undecided
void convert(struct node *n)
{
}
