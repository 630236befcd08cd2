// expect: passes
// A predicate that looks two nodes ahead does not walk the rest of the list again.
#include <stddef.h>

struct node {
    int value;
    struct node *next;
};

/*@ predicate spaced(struct node *n) =
        n == NULL ? true
                  : acc(*n) && spaced(n->next) &&
                    (n->next == NULL || unfolding spaced(n->next) in (
                        n->next->next == NULL ||
                        unfolding spaced(n->next->next) in (n->value < n->next->next->value)));
@*/

static struct node nodes[200];

static struct node *chain(void)
{
    for (int i = 0; i < 200; i++)
        nodes[i] = (struct node){i, i < 199 ? &nodes[i + 1] : NULL};
    return nodes;
}

int main(void)
{
    struct node *head = chain();
    //@ assert spaced(head);
    return 0;
}
