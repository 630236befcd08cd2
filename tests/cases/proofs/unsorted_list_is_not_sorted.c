// expect: rejected ensures
// Folding one recursive predicate from another finds the conjunct that can be false.
// says: in 'sorted', 'low <= n->value' may not hold
#include <stddef.h>
struct node {
    int value;
    struct node *next;
};
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);
/*@ predicate sorted(struct node *n, int low) =
        n == NULL ? true : acc(*n) && low <= n->value && sorted(n->next, n->value); @*/

//@ requires list(n);
/*@ ensures sorted(n, -2147483648); @*/ // <- here
void sort(struct node *n)
{
}
