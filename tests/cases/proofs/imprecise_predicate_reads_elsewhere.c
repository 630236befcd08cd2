// expect: fails assert
// An imprecise instance rests on memory that it does not own, so a write can falsify it.
#include <stddef.h>
struct node {
    int value;
    struct node *next;
};
//@ predicate positive(struct node *n) = ? && (n == NULL ? true : n->value > 0 && positive(n->next));

//@ requires positive(n) && acc(*cell);
void spoil(struct node *n, int *cell)
{
    *cell = 0;
    /*@ assert positive(n); @*/ // <- here
}

int main(void)
{
    struct node tail = {2, NULL};
    struct node head = {1, &tail};
    spoil(&head, &tail.value);
    return 0;
}
