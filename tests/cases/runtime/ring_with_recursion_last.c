// expect: fails assert
// A predicate that owns nothing, and calls itself last, fails on a ring.
// stderr: its recursion does not end
#include <stddef.h>

struct node {
    int value;
    struct node *next;
};

//@ predicate positive(struct node *n) = ? && (n == NULL ? true : n->value > 0 && positive(n->next));

static void check(struct node *n)
{
    /*@ assert positive(n); @*/ // <- here
}

int main(void)
{
    struct node ring = {1, &ring};
    check(&ring);
    return 0;
}
