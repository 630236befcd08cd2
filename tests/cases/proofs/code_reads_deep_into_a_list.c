// expect: proved
// The limit on unfolding is for one clause or access, not for a run of accesses.
#include <stddef.h>
struct node {
    int value;
    struct node *next;
};
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);

//@ preserves list(a);
int sixth(struct node *a)
{
    struct node *b = a ? a->next : NULL;
    if (!b || !b->next || !b->next->next)
        return 0;
    struct node *d = b->next->next;
    return d->next && d->next->next ? d->next->next->value : 0;
}
