// expect: proved
// Rotations keep an AVL tree balanced and its stored heights exact.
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

#define BALANCED(t) (avl((t).root, (t).height) && 0 <= (t).height)

/*@ requires acc(*n) && freeable(n) && BALANCED(left) && BALANCED(right);
  @ requires left.height <= right.height + 1 && right.height <= left.height + 1;
  @ requires MAX(left.height, right.height) < INT_MAX;
  @ ensures BALANCED(\result) && \result.height == MAX(left.height, right.height) + 1;
  @*/
static struct tree join(struct tree left, struct node* n, struct tree right) {
    n->left = left;
    n->right = right;
    struct tree joined = {n, MAX(left.height, right.height) + 1};
    return joined;
}

/*@ requires acc(*n) && freeable(n) && BALANCED(left) && BALANCED(right);
  @ requires left.height == right.height + 2 && left.height < INT_MAX;
  @ ensures BALANCED(\result) && left.height <= \result.height && \result.height <= left.height + 1;
  @*/
static struct tree rotate_right(struct tree left, struct node* n, struct tree right) {
    struct tree outer = left.root->left;
    struct tree inner = left.root->right;
    if (outer.height >= inner.height)
        return join(outer, left.root, join(inner, n, right));
    struct tree low = inner.root->left;
    struct tree high = inner.root->right;
    return join(join(outer, left.root, low), inner.root, join(high, n, right));
}

/*@ requires acc(*n) && freeable(n) && BALANCED(left) && BALANCED(right);
  @ requires right.height == left.height + 2 && right.height < INT_MAX;
  @ ensures BALANCED(\result) && right.height <= \result.height && \result.height <= right.height + 1;
  @*/
static struct tree rotate_left(struct tree left, struct node* n, struct tree right) {
    struct tree outer = right.root->right;
    struct tree inner = right.root->left;
    if (outer.height >= inner.height)
        return join(join(left, n, inner), right.root, outer);
    struct tree low = inner.root->left;
    struct tree high = inner.root->right;
    return join(join(left, n, low), inner.root, join(high, right.root, outer));
}

//@ requires BALANCED(t) && t.height < INT_MAX;
//@ ensures BALANCED(\result) && t.height <= \result.height && \result.height <= t.height + 1;
//@ decreases t.height;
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

//@ requires BALANCED(t);
//@ ensures true;
static void print_and_free(struct tree t) {
    if (t.root == NULL)
        return;
    print_and_free(t.root->left);
    printf(" %d", t.root->key);
    print_and_free(t.root->right);
    free(t.root);
}

//@ requires true;
//@ ensures true;
int main(void) {
    struct tree t = {NULL, 0};
    for (int i = 0; i < 30; i++)
    //@ loop_invariant BALANCED(t) && t.height <= i;
    {
        t = insert(t, i * 37 % 50);
    }
    printf("height %d:", t.height);
    print_and_free(t);
    printf("\n");
    return 0;
}
