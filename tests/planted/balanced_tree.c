// A tree whose balance is stated with a function. The bug overlooks a right child that has a sibling.
#include <stdbool.h>
#include <stddef.h>

struct tree {
    struct tree *left, *right;
};

/*@ predicate tree(struct tree* t) = t != NULL ==> acc(*t) && tree(t->left) && tree(t->right);

    function int most(int a, int b) = a > b ? a : b;
    function int height(struct tree* t) requires readable(tree(t)) =
      t == NULL ? 0 : 1 + most(height(t->left), height(t->right));
    function bool balanced(struct tree* t) requires readable(tree(t)) =
      t == NULL || (height(t->left) - height(t->right) <= 1 && height(t->right) - height(t->left) <= 1 &&
                    balanced(t->left) && balanced(t->right));
@*/

//@ requires readable(tree(t)) && balanced(t) && height(t) >= 2;
//@ ensures \result == height(t);
int measure(struct tree* t) {
    int height = 0;
    struct tree* level[256] = {t};
    for (int count = 1; count > 0; height++) {
        struct tree* next[256];
        int found = 0;
        for (int i = 0; i < count; i++) {
            if (level[i]->left != NULL)
                next[found++] = level[i]->left;
#ifdef BUG
            else
#endif
            if (level[i]->right != NULL)
                next[found++] = level[i]->right;
        }
        for (count = 0; count < found; count++)
            level[count] = next[count];
    }
    return height;
}
