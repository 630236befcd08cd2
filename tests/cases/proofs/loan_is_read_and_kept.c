// expect: proved
// A borrowed list may be read and lent on, and the lender's facts survive.
#include <stddef.h>
struct node {
    int value;
    struct node *next;
};
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);

//@ requires readable(list(n));
//@ ensures true;
int last(struct node *n)
{
    if (n == NULL)
        return 0;
    return n->next == NULL ? n->value : last(n->next);
}

//@ requires readable(*a) && readable(*b);
//@ ensures \result == (*a == *b);
int same(const int *a, const int *b)
{
    return *a == *b;
}

//@ requires true;
//@ ensures \result == 0;
int main(void)
{
    struct node tail = {2, NULL};
    struct node head = {1, &tail};
    last(&head);
    return same(&head.value, &head.value) + tail.value - 3;
}
