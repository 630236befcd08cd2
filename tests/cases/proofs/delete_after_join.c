// expect: proved
// One return serves the branches that keep the root and the one that replaces it by its child.
#include <stdlib.h>
struct tree { int key; struct tree *left, *right; };
/*@ predicate tree(struct tree *t) =
        t == NULL ? true : acc(*t) && freeable(t) && tree(t->left) && tree(t->right); @*/
struct tree *prune(struct tree *t, int key)
//@ requires tree(t);
//@ ensures tree(\result);
{
    if (!t)
        return t;
    if (key < t->key) {
        t->left = prune(t->left, key);
    } else if (t->right) {
        t->right = prune(t->right, key);
    } else {
        struct tree *left = t->left;
        free(t);
        t = left;
    }
    return t;
}
