// A tagged union, simplified in place. The bug takes 0 - x for x.
#include <stddef.h>

enum kind { NUMBER, SUM, DIFFERENCE };

struct term {
    enum kind kind : 4;
    union {
        signed char number;
        struct {
            struct term *left, *right;
        };
    };
};

/*@ predicate term(struct term* t) =
      acc(*t) && (t->kind == NUMBER ? true : t->kind <= DIFFERENCE && term(t->left) && term(t->right));

    function int value(struct term* t) requires term(t) =
      t->kind == NUMBER ? t->number
                        : t->kind == SUM ? value(t->left) + value(t->right) : value(t->left) - value(t->right);
@*/

//@ requires term(t);
//@ ensures term(\result) && value(\result) == \old(value(t));
struct term* simplify(struct term* t) {
    if (t->kind == NUMBER)
        return t;
    t->left = simplify(t->left);
    t->right = simplify(t->right);
    if (t->right->kind == NUMBER && t->right->number == 0)
        return t->left;
#ifndef BUG
    if (t->kind == SUM)
#endif
        if (t->left->kind == NUMBER && t->left->number == 0)
            return t->right;
    return t;
}
