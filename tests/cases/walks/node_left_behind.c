// expect: fails ownership
// The `ensures` names all nodes but one, which is lost.
// stderr: and lost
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

struct node* rest(struct node* l)
//@ requires ?;
{
    return l->next;
}

struct node* drop(struct node* l, int count)
//@ requires list(l);
//@ ensures list(\result);
{
    return count > 0 ? rest(l) : l;
}

int main(void) {
    struct node* l = make(6);
    struct node* first = drop(drop(l, 0), 0);
    l = drop(first, 1);
    l->value = 1;
    return first->value; // <- here
}
