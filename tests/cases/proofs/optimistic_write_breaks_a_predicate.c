// expect: fails ensures
// A write through `?` may land inside a list that is held.
#include <stddef.h>
struct node {
    int value;
    struct node *next;
};
//@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);

//@ requires ? && list(head);
/*@ ensures list(head); @*/ // <- here
void link(struct node *head, struct node *any)
{
    any->next = head;
}

int main(void)
{
    struct node tail = {2, NULL};
    struct node head = {1, &tail};
    link(&head, &tail);
    return 0;
}
