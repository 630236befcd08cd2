// A search tree
#include <stdbool.h>
#include <stdlib.h>

struct node {
    int key;
    struct node *left, *right;
};
typedef struct node* subject;

/*@ predicate bst(struct node* t, int low, int high) =
      t != NULL ==> acc(t->key) && acc(t->left) && acc(t->right) && low <= t->key && t->key <= high &&
                    bst(t->left, low, t->key - 1) && bst(t->right, t->key + 1, high); @*/
#define HOLDS(s) bst(s, 0, 1 << 20)

static bool is_between(const struct node* t, long low, long high) {
    return t == NULL || (low <= t->key && t->key <= high && is_between(t->left, low, t->key - 1L) &&
                         is_between(t->right, t->key + 1L, high));
}

static bool check(const struct node* t) {
    return is_between(t, 0, 1 << 20);
}

static subject make(void) {
    struct node* root = NULL;
    unsigned key = 1;
    for (int i = 0; i < SIZE; ++i) {
        key = (key * 1664525 + 1013904223) % (1 << 20);
        struct node** place = &root;
        while (*place != NULL)
            place = (int)key < (*place)->key ? &(*place)->left : &(*place)->right;
        *place = malloc(sizeof **place);
        **place = (struct node){key, NULL, NULL};
    }
    return root;
}

#include "harness.h"
