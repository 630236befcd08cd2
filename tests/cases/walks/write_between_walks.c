// expect: fails requires
// Nothing of one walk counts for the next.
// stderr: n->value = -1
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

void visit(struct node* l)
//@ requires list(l);
//@ ensures list(l);
{}

static void set(struct node* n, int value) {
    n->value = value;
}

int main(void) {
    struct node* l = make(9);
    for (int i = 40; i >= -1; --i) {
        set(l->next->next, i);
        visit(l); // <- here
    }
}
