// expect: rejected
// One mistake is reported once, and does not hide the next.
struct node {
    int value;
    struct node *next;
};

//@ requires acc(n->value);
//@ ensures acc(n->value);
int f(struct node *n, int d)
{
    n->next = 0; // <- error ownership
    n->next = n;
    /*@ assert d != d; @*/ // <- error assert
    return 1 / d; // <- error division
}
