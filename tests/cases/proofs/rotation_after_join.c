// expect: proved
// An instance is folded after a join at which each branch has rearranged the tree in its own way.
#include <stdlib.h>
struct tree { struct tree *left, *right; };
/*@ predicate tree(struct tree *t) =
        t == NULL ? true : acc(*t) && freeable(t) && tree(t->left) && tree(t->right); @*/
void destroy(struct tree *t)
//@ requires tree(t);
//@ ensures true;
{
    while (t)
    //@ loop_invariant tree(t);
    {
        if (t->left) {
            struct tree *left = t->left;
            t->left = left->right;
            left->right = t;
            t = left;
        } else {
            struct tree *right = t->right;
            free(t);
            t = right;
        }
    }
}
