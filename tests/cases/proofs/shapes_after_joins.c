// expect: proved
// Lists and trees are folded after joins that leave them in different shapes.
#include <stdlib.h>
struct n {
    int v;
    struct n *next;
};
//@ predicate list(struct n *p) = p == NULL ? true : acc(*p) && freeable(p) && list(p->next);
struct n *drop(struct n *p, int v)
//@ requires list(p);
//@ ensures list(\result);
{
    if (p) {
        if (p->v == v) {
            struct n *t = p->next;
            free(p);
            p = t;
        } else
            p->next = drop(p->next, v);
    }
    return p;
}
struct n *push(struct n *p, int v)
//@ requires list(p);
//@ ensures list(\result);
{
    struct n *n = malloc(sizeof *n);
    if (n) {
        n->v = v;
        n->next = p;
        p = n;
    }
    return p;
}
struct n *filter(struct n *p, int v)
//@ requires list(p);
//@ ensures list(\result);
{
    struct n *r = NULL;
    while (p)
    //@ loop_invariant list(p) && list(r);
    {
        struct n *t = p->next;
        if (p->v == v)
            free(p);
        else {
            p->next = r;
            r = p;
        }
        p = t;
    }
    return r;
}
void split(struct n *p, struct n **a, struct n **b)
//@ requires list(p) && acc(*a) && acc(*b);
//@ ensures acc(*a) && acc(*b) && list(*a) && list(*b);
{
    *a = *b = NULL;
    while (p)
    //@ loop_invariant list(p) && acc(*a) && acc(*b) && list(*a) && list(*b);
    {
        struct n *t = p->next;
        struct n **w = p->v & 1 ? a : b;
        p->next = *w;
        *w = p;
        p = t;
    }
}
struct n *merge(struct n *a, struct n *b)
//@ requires list(a) && list(b);
//@ ensures list(\result);
{
    struct n *r;
    if (!a)
        r = b;
    else if (!b)
        r = a;
    else if (a->v < b->v) {
        r = a;
        r->next = merge(a->next, b);
    } else {
        r = b;
        r->next = merge(a, b->next);
    }
    return r;
}
struct n *pop(struct n *p)
//@ requires list(p);
//@ ensures list(\result);
{
    if (p && p->v < 0) {
        struct n *t = p->next;
        free(p);
        p = t;
    }
    return p;
}
struct n *sw(struct n *p)
//@ requires list(p);
//@ ensures list(\result);
{
    if (p && p->next && p->v > p->next->v) {
        struct n *t = p->next;
        p->next = t->next;
        t->next = p;
        p = t;
    }
    return p;
}
struct n *ins(struct n *p, struct n *x)
//@ requires list(p) && acc(*x) && freeable(x);
//@ ensures list(\result);
{
    if (!p || x->v < p->v) {
        x->next = p;
        p = x;
    } else
        p->next = ins(p->next, x);
    return p;
}
struct n *mg(struct n *a, struct n *b)
//@ requires list(a) && list(b);
//@ ensures list(\result);
{
    struct n *r = NULL;
    while (a || b)
    //@ loop_invariant list(a) && list(b) && list(r);
    {
        struct n *x;
        if (!b || (a && a->v < b->v)) {
            x = a;
            a = a->next;
        } else {
            x = b;
            b = b->next;
        }
        x->next = r;
        r = x;
    }
    return r;
}
struct t {
    int k;
    struct t *l, *r;
};
//@ predicate tree(struct t *t) = t == NULL ? true : acc(*t) && freeable(t) && tree(t->l) && tree(t->r);
struct t *add(struct t *t, int k)
//@ requires tree(t);
//@ ensures tree(\result);
{
    if (!t) {
        t = calloc(1, sizeof *t);
        if (!t)
            abort();
        t->k = k;
    } else if (k < t->k)
        t->l = add(t->l, k);
    else if (k > t->k)
        t->r = add(t->r, k);
    return t;
}
struct t *rot(struct t *t)
//@ requires tree(t);
//@ ensures tree(\result);
{
    if (t && t->l) {
        struct t *l = t->l;
        t->l = l->r;
        l->r = t;
        t = l;
    }
    return t;
}
void mirror(struct t *t)
//@ requires tree(t);
//@ ensures tree(t);
{
    if (t) {
        struct t *l = t->l;
        t->l = t->r;
        t->r = l;
        mirror(t->l);
        mirror(t->r);
    }
}
