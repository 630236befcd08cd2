// expect: fails requires
// The parts of one borrowed instance are disjoint, although two loans may overlap.
// stderr: overlaps
#include <stddef.h>

struct node {
    struct node *next;
};

//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);

//@ requires readable(list(a)) && readable(list(b));
static int is_same(struct node *a, struct node *b)
{
    return a == b;
}

static void compare(struct node *n)
{
    is_same(n, n); // <- here
}

int main(void)
{
    struct node last = {NULL}, first = {&last};
    compare(&first);
    last.next = &first;
    compare(&first);
    return 0;
}
