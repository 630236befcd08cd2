// expect: fails assert
// Two parents share a leaf.
// stderr: overlaps
#include <stdlib.h>

struct tree {
    struct tree *left, *right;
};

//@ predicate tree(struct tree* t) = t != NULL ==> acc(t->left) && tree(t->left) && acc(t->right) && tree(t->right);

static struct tree* grow(int depth) {
    struct tree* t = calloc(1, sizeof *t);
    if (depth > 0)
        *t = (struct tree){grow(depth - 1), grow(depth - 1)};
    return t;
}

int main(void) {
    struct tree* t = grow(3);
    for (int i = 0; i < 2; ++i) {
        //@ assert ? && tree(t); // <- here
        t->right->right->left = t->left->left->right;
    }
}
