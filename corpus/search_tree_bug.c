// expect: fails ensures
// Removal takes one step towards the successor instead of walking all the way to it.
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

static struct node** find(struct node** link, int key) {
    while (*link != NULL && (*link)->key != key)
        link = key < (*link)->key ? &(*link)->left : &(*link)->right;
    return link;
}

//@ preserves ? && tree(*root, INT_MIN, INT_MAX);
static void insert(struct node** root, int key) {
    struct node** link = find(root, key);
    if (*link == NULL)
        *link = leaf(key);
}

//@ preserves ? && tree(*root, INT_MIN, INT_MAX); // <- here
static bool erase(struct node** root, int key) {
    struct node** link = find(root, key);
    struct node* t = *link;
    if (t == NULL)
        return false;
    if (t->left != NULL && t->right != NULL) {
        link = &t->right;
        if ((*link)->left != NULL)
            link = &(*link)->left;
        t->key = (*link)->key;
        t = *link;
    }
    *link = t->left != NULL ? t->left : t->right;
    free(t);
    return true;
}

int main(int argc, char** argv) {
    const int size = argc > 1 ? atoi(argv[1]) : 100;
    struct node* root = NULL;
    for (long i = 0; i < size; i++)
        insert(&root, (int)((i * 7919 + size / 2) % size));

    int erased = 0;
    while (root != NULL && erase(&root, root->key))
        erased++;
    printf("%d keys inserted and erased\n", erased);
    return 0;
}
