// Insertion into a left-leaning red-black tree. The bug leaves out the flip of colours.
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>

enum colour { RED = 1, BLACK = 2 };

typedef struct node {
    int key;
    enum colour colour;
    struct node *left, *right;
} Node;

#define IS_RED(n) ((n) != NULL && (n)->colour == RED)

/*@ function int blacks(Node* n) requires shape(n) = n == NULL ? 0 : blacks(n->left) + (n->colour == BLACK);

    predicate shape(Node* n) = n != NULL ==> acc(*n) && shape(n->left) && shape(n->right);

    predicate tree(Node* n, int low, int high, int height, bool may_be_red) =
      n == NULL ? height == 0
                : acc(*n) && low <= n->key && n->key <= high &&
                  (n->colour == BLACK || (n->colour == RED && may_be_red)) &&
                  tree(n->left, low, n->key - 1, height - (n->colour == BLACK), n->colour == BLACK) &&
                  tree(n->right, n->key + 1, high, height - (n->colour == BLACK), false);
@*/

static Node* rotate(Node* top, Node** down, Node** across) {
    Node* child = *down;
    *down = *across;
    *across = top;
    child->colour = top->colour;
    top->colour = RED;
    return child;
}

static Node* put(Node* n, int key) {
    if (n == NULL) {
        n = calloc(1, sizeof *n);
        if (n == NULL)
            abort();
        n->key = key;
        n->colour = RED;
        return n;
    }
    if (key < n->key)
        n->left = put(n->left, key);
    else if (key > n->key)
        n->right = put(n->right, key);
    if (IS_RED(n->right) && !IS_RED(n->left))
        n = rotate(n, &n->right, &n->right->left);
    if (IS_RED(n->left) && IS_RED(n->left->left))
        n = rotate(n, &n->left, &n->left->right);
#ifndef BUG
    if (IS_RED(n->left) && IS_RED(n->right)) {
        n->colour = RED;
        n->left->colour = n->right->colour = BLACK;
    }
#endif
    return n;
}

//@ requires tree(root, INT_MIN, INT_MAX, height, false);
//@ ensures ? && tree(\result, INT_MIN, INT_MAX, blacks(\result), false);
Node* insert(Node* root, int key, int height) {
    root = put(root, key);
    root->colour = BLACK;
    return root;
}
