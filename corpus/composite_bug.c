// expect: fails ensures
// Pruning a leaf mends its parent's total, but not those further up.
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
  @     freeable(n) && acc(n->left) && acc(n->right) && CHILD(n->left, n) && CHILD(n->right, n) &&
  @     total == 1 + TOTAL(n->left) + TOTAL(n->right);
  @*/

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

static void add_to_totals(struct node* n, int change) {
    for (; n != NULL; n = n->parent)
        n->total += change;
}

//@ preserves ? && CHILD(root, NULL);
//@ ensures root->total == \old(root->total) + 1;
static void grow(struct node* root) {
    struct node* n = root;
    while (n->left != NULL && n->right != NULL)
        n = n->left->total <= n->right->total ? n->left : n->right;
    if (n->left == NULL)
        n->left = leaf(n);
    else
        n->right = leaf(n);
    add_to_totals(n, 1);
}

//@ requires ? && root->total > 1;
//@ ensures ? && CHILD(root, NULL); // <- here
static void prune(struct node* root) {
    struct node* n = root;
    while (n->left != NULL || n->right != NULL)
        n = TOTAL(n->left) > TOTAL(n->right) ? n->left : n->right;
    struct node* parent = n->parent;
    if (parent->left == n)
        parent->left = NULL;
    else
        parent->right = NULL;
    parent->total--;
    free(n);
}

int main(int argc, char** argv) {
    const int size = argc > 1 ? atoi(argv[1]) : 100;
    struct node* root = leaf(NULL);
    while (root->total < size)
        grow(root);
    printf("%d nodes: %d to the left, %d to the right\n", root->total, TOTAL(root->left), TOTAL(root->right));
    while (root->total > 1)
        prune(root);
    free(root);
    return 0;
}
