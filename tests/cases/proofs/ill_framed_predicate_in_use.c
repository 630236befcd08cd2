// expect: rejected predicate
// A recursive predicate that reads what it does not own is reported at once, however often it is used.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct node {
    struct node* parent;
    struct node* left;
    struct node* right;
    int total; // The nodes of this subtree.
};

#define TOTAL(n) ((n) == NULL ? 0 : (n)->total)

// A node's `parent` and `total` are owned from above, so that its parent's total can be stated.
#define CHILD(c, p) \
    ((c) == NULL ? true \
                 : acc((c)->parent) && acc((c)->total) && (c)->parent == (p) && (c)->total > 0 && \
                       below(c, (c)->total))

/*@ predicate below(struct node* n, int total) =
  @     freeable(n) && acc(n->left) && CHILD(n->left, n) && CHILD(n->right, n) &&
  @     total == 1 + TOTAL(n->left) + TOTAL(n->right);
  @*/

// All of a tree of `size` nodes but the subtree at `n`, which its ancestors count as `total`.
/*@ predicate above(struct node* n, int total, int size) =
  @     acc(n->parent) && 0 < total && total <= size &&
  @     (n->parent == NULL ? total == size : beside(n->parent, n, total, size));
  @
  @ predicate beside(struct node* p, struct node* n, int total, int size) =
  @     freeable(p) && acc(p->left) && acc(p->right) && acc(p->total) &&
  @     (p->left == n ? CHILD(p->right, p) && p->total == 1 + total + TOTAL(p->right)
  @                   : p->right == n && CHILD(p->left, p) && p->total == 1 + total + TOTAL(p->left)) &&
  @     above(p, p->total, size);
  @*/

#define TREE(root, size) ((root) != NULL && CHILD(root, NULL) && (root)->total == (size))

//@ requires true;
//@ ensures \result != NULL && CHILD(\result, parent) && \result->total == 1;
static struct node* leaf(struct node* parent) {
    struct node* n = malloc(sizeof *n);
    if (n == NULL)
        abort();
    n->parent = parent;
    n->left = NULL;
    n->right = NULL;
    n->total = 1;
    return n;
}

// The subtree at `n` has gained a node that no total counts yet.
//@ requires acc(n->total) && below(n, n->total + 1) && above(n, n->total, size) && size < INT_MAX;
//@ ensures TREE(\result, size + 1);
static struct node* count_upwards(struct node* n, int size) {
    while (n->parent != NULL)
    //@ loop_invariant acc(n->total) && below(n, n->total + 1) && above(n, n->total, size);
    {
        n->total++;
        n = n->parent;
    }
    n->total++;
    return n;
}

//@ requires TREE(root, size) && size < INT_MAX;
//@ ensures TREE(\result, size + 1);
static struct node* grow(struct node* root, int size) {
    struct node* n = root;
    while (n->left != NULL && n->right != NULL)
    //@ loop_invariant acc(n->total) && below(n, n->total) && above(n, n->total, size);
    {
        n = n->left->total <= n->right->total ? n->left : n->right;
    }
    if (n->left == NULL)
        n->left = leaf(n);
    else
        n->right = leaf(n);
    return count_upwards(n, size);
}

//@ requires acc(n->parent) && acc(n->total) && below(n, n->total);
//@ ensures true;
static void print_and_free(struct node* n) {
    printf("(%d", n->total);
    if (n->left != NULL)
        print_and_free(n->left);
    if (n->right != NULL)
        print_and_free(n->right);
    printf(")");
    free(n);
}

//@ requires true;
//@ ensures true;
int main(void) {
    struct node* root = leaf(NULL);
    for (int size = 1; size < 12; size++)
    //@ loop_invariant TREE(root, size);
    {
        root = grow(root, size);
    }
    print_and_free(root);
    printf("\n");
    return 0;
}
