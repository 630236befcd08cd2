// expect: passes
// Predicates walk a million nodes, whether or not their recursive call comes last.
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

/*@ predicate list(struct node *n) = n == NULL ? true : acc(*n) && list(n->next);
    predicate rising(struct node *n) =
        n == NULL ? true
                  : acc(*n) && rising(n->next) &&
                    (n->next != NULL ==> unfolding rising(n->next) in (n->value < n->next->value));
@*/

static struct node *count_to(int last)
{
    struct node *head = NULL;
    for (int i = last; i > 0; i--) {
        struct node *n = malloc(sizeof *n);
        if (!n)
            abort();
        *n = (struct node){i, head};
        head = n;
    }
    return head;
}

int main(void)
{
    struct node *head = count_to(1000000);
    //@ assert list(head);
    //@ assert rising(head);
    return head->value - 1;
}
