// expect: passes
// Facts outlive a call that writes nothing, whatever its contract leaves to `?`.
#include <stdlib.h>

struct node {
    struct node* next;
};

//@ predicate list(struct node* n) = ? && (n != NULL ==> acc(n->next) && list(n->next));

static int is_long(struct node* n) {
    return n != NULL && n->next != NULL; // <- checked ownership
}

static void cut(struct node* n) {
    if (is_long(n))
        n->next = NULL; // <- checked ownership
}

void use(struct node* n)
//@ requires list(n);
{
    is_long(n);
    //@ assert list(n);
    cut(n);
    //@ assert list(n); // <- checked assert
}

int main(void) {
    use(NULL);
}
