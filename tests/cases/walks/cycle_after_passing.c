// expect: fails assert
// A list that has passed many times is then closed into a cycle.
// stderr: overlaps what an earlier conjunct names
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

int main(int count, char** arguments) {
    struct node* l = make(5);
    for (int i = 0; i < 600; ++i) {
        if (i == 599)
            l->next->next->next->next->next = l->next;
        //@ assert ? && list(l); // <- here
    }
}
