// expect: passes
// Nested frames take a long list many times, gain nodes and lose some, and hand back all the rest.
#include <stdio.h>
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

static struct node* churn(struct node* l) {
    struct node* n = malloc(sizeof *n);
    *n = (struct node){l->value + 1, l->next};
    free(l);
    return n;
}

struct node* nest(struct node* l, int depth)
//@ requires list(l);
//@ ensures list(\result);
{
    for (int i = 0; i < (depth == 0 ? 3 : 1); ++i)
    //@ loop_invariant list(l);
    {
        l = churn(l);
        if (depth > 0)
            l = nest(l, depth - 1);
    }
    return churn(l);
}

int main(void) {
    struct node* l = nest(nest(make(700), 25), 2);
    printf("%d\n", l->value);
    while (l != NULL) {
        struct node* next = l->next;
        free(l);
        l = next;
    }
}
