// expect: fails assert
// A predicate that owns nothing, and calls itself first, fails on a ring.
// stderr: its recursion does not end
#include <stddef.h>

struct node {
    int value;
    struct node *next;
};

//@ predicate positive(struct node *n) = ? && (n == NULL ? true : positive(n->next) && n->value > 0);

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
