// expect: passes
// Insertion walks a pointer to a link, with no invariant; that it keeps the order is checked at run time.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node* next;
};

/*@ predicate sorted(struct node* n, int least) =
  @     n != NULL ==> acc(*n) && freeable(n) && least <= n->value && sorted(n->next, n->value);
  @*/

//@ requires ? && sorted(head, INT_MIN);
//@ ensures sorted(\result, INT_MIN);
static struct node* insert(struct node* head, int value) {
    struct node** link = &head;
    while (*link != NULL && (*link)->value < value)
        link = &(*link)->next;
    struct node* n = malloc(sizeof *n);
    if (n == NULL)
        abort();
    n->value = value;
    n->next = *link;
    *link = n;
    return head;
}

int main(int argc, char** argv) {
    const int size = argc > 1 ? atoi(argv[1]) : 100;
    struct node* head = NULL;
    for (int i = 0; i < size; i++)
        head = insert(head, i % 1000 * 37 % 64);

    int distinct = 0;
    while (head != NULL) {
        struct node* next = head->next;
        if (next == NULL || next->value != head->value)
            distinct++;
        free(head);
        head = next;
    }
    printf("%d distinct values among %d\n", distinct, size);
    return 0;
}
