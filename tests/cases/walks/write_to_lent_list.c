// expect: fails ownership
// A lent list comes back whole, and may not be written meanwhile.
// stderr: only on loan
#include <stdlib.h>

struct node {
    int value;
    struct node* next;
};

//@ predicate list(struct node* n) = n != NULL ==> acc(*n) && freeable(n) && n->value >= 0 && list(n->next);

static struct node* make(int count) {
    struct node* head = NULL;
    while (count-- > 0) {
        struct node* n = malloc(sizeof *n);
        *n = (struct node){count, head};
        head = n;
    }
    return head;
}

static void touch(struct node* l, int writes) {
    if (writes)
        l->next->value = 2; // <- here
}

void borrow(struct node* l, int depth, int writes)
//@ requires readable(list(l));
{
    if (depth > 0)
        borrow(l, depth - 1, writes);
    touch(l, writes);
}

int main(void) {
    struct node* l = make(4);
    borrow(l, 50, 0);
    l->next->value = 1;
    free(l->next->next->next);
    l->next->next->next = NULL;
    borrow(l, 0, 1);
}
