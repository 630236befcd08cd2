// expect: rejected requires
// A precise precondition must own what it reads, from left to right.
// says: add 'acc(n->value)' before it
struct node {
    int value;
    struct node *next;
};

/*@ requires n->value > 0 && acc(n->value); @*/ // <- here
//@ ensures acc(n->value);
void f(struct node *n)
{
}
