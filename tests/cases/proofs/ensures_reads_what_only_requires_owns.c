// expect: rejected ensures
// A postcondition starts from nothing.
struct node {
    int value;
    struct node *next;
};

//@ requires acc(n->value);
/*@ ensures \result == n->value; @*/ // <- here
int get(struct node *n)
{
    return n->value;
}
