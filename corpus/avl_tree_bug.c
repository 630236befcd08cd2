// expect: fails invariant
// The left rotation lacks its double form, so a zigzag stays out of balance.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

struct tree {
    struct node* root;
    int height;
};

struct node {
    int key;
    struct tree left, right;
};

/*@ predicate avl(struct node* n, int height) =
  @     n == NULL ? height == 0
  @               : acc(*n) && freeable(n) &&
  @                 avl(n->left.root, n->left.height) && avl(n->right.root, n->right.height) &&
  @                 0 <= n->left.height && n->left.height <= n->right.height + 1 &&
  @                 0 <= n->right.height && n->right.height <= n->left.height + 1 &&
  @                 height == MAX(n->left.height, n->right.height) + 1;
  @*/

static struct tree join(struct tree left, struct node* n, struct tree right) {
    n->left = left;
    n->right = right;
    struct tree joined = {n, MAX(left.height, right.height) + 1};
    return joined;
}

static struct tree rotate_right(struct tree left, struct node* n, struct tree right) {
    struct tree outer = left.root->left;
    struct tree inner = left.root->right;
    if (outer.height >= inner.height)
        return join(outer, left.root, join(inner, n, right));
    struct tree low = inner.root->left;
    struct tree high = inner.root->right;
    return join(join(outer, left.root, low), inner.root, join(high, n, right));
}

static struct tree rotate_left(struct tree left, struct node* n, struct tree right) {
    struct tree outer = right.root->right;
    struct tree inner = right.root->left;
    return join(join(left, n, inner), right.root, outer);
}

//@ ensures ? && t.height <= \result.height && \result.height <= t.height + 1;
static struct tree insert(struct tree t, int key) {
    struct node* n = t.root;
    if (n == NULL) {
        n = malloc(sizeof *n);
        if (n == NULL)
            abort();
        n->key = key;
        struct tree empty = {NULL, 0};
        return join(empty, n, empty);
    }
    struct tree left = n->left;
    struct tree right = n->right;
    if (key < n->key)
        left = insert(left, key);
    else if (key > n->key)
        right = insert(right, key);

    if (left.height - right.height > 1)
        return rotate_right(left, n, right);
    if (right.height - left.height > 1)
        return rotate_left(left, n, right);
    return join(left, n, right);
}

static void destroy(struct tree t) {
    if (t.root == NULL)
        return;
    destroy(t.root->left);
    destroy(t.root->right);
    free(t.root);
}

int main(int argc, char** argv) {
    const int size = argc > 1 ? atoi(argv[1]) : 200;
    struct tree t = {NULL, 0};
    for (long i = 0; i < size; i++)
    //@ loop_invariant ? && avl(t.root, t.height); // <- here
    {
        t = insert(t, (int)(i * 7919 % 10007));
    }
    printf("height %d after %d insertions\n", t.height, size);
    destroy(t);
    return 0;
}
