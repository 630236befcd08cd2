// expect: proved
// A binary search tree keeps each key between the bounds that its ancestors set.
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

struct node {
    int key;
    struct node* left;
    struct node* right;
};

/*@ predicate tree(struct node* t, int low, int high) =
  @     t != NULL ==> acc(*t) && freeable(t) && low <= t->key && t->key <= high &&
  @                   tree(t->left, low, t->key - 1) && tree(t->right, t->key + 1, high);
  @*/

//@ requires true;
//@ ensures acc(*\result) && freeable(\result);
//@ ensures \result->key == key && \result->left == NULL && \result->right == NULL;
static struct node* leaf(int key) {
    struct node* n = malloc(sizeof *n);
    if (n == NULL)
        abort();
    n->key = key;
    n->left = NULL;
    n->right = NULL;
    return n;
}

//@ requires tree(t, low, high) && low <= key && key <= high;
//@ ensures tree(\result, low, high) && \result != NULL;
static struct node* insert(struct node* t, int key, long low, long high) {
    if (t == NULL)
        return leaf(key);
    if (key < t->key)
        t->left = insert(t->left, key, low, t->key - 1L);
    else if (key > t->key)
        t->right = insert(t->right, key, t->key + 1L, high);
    return t;
}

//@ requires readable(tree(t, low, high));
//@ ensures \result ==> low <= key && key <= high;
static bool contains(struct node* t, int key, long low, long high) {
    if (t == NULL)
        return false;
    if (key < t->key)
        return contains(t->left, key, low, t->key - 1L);
    if (key > t->key)
        return contains(t->right, key, t->key + 1L, high);
    return true;
}

//@ requires tree(t, low, high);
//@ ensures true;
static void print_and_free(struct node* t, long low, long high) {
    if (t == NULL)
        return;
    print_and_free(t->left, low, t->key - 1L);
    printf(" %d", t->key);
    print_and_free(t->right, t->key + 1L, high);
    free(t);
}

//@ requires true;
//@ ensures true;
int main(void) {
    struct node* root = NULL;
    for (int i = 0; i < 20; i++)
    //@ loop_invariant 0 <= i && tree(root, INT_MIN, INT_MAX);
    {
        root = insert(root, (i * 37 + 25) % 50, INT_MIN, INT_MAX);
    }
    if (contains(root, 12, INT_MIN, INT_MAX))
        printf("12 is among");
    else
        printf("12 is not among");
    print_and_free(root, INT_MIN, INT_MAX);
    printf("\n");
    return 0;
}
