// expect: fails assert
// What looks like a block inside another cannot be freed.
// stderr: not at its start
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

int main(void) {
    struct node* l = make(3);
    char* large = malloc(48);
    struct node* more = malloc(48);
    //@ assert ? && freeable(more, 3);
    struct node* inner = (struct node*)(large + 16);
    ((size_t*)large)[0] = sizeof *inner;
    ((size_t*)large)[1] = (size_t)42 << 32 | 16;
    *inner = (struct node){0, NULL};
    for (int i = 0; i < 3; ++i) {
        //@ assert ? && list(l); // <- here
        l->next = i == 1 ? inner : l->next;
    }
}
