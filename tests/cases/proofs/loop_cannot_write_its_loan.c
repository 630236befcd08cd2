// expect: rejected ownership
// What a precise invariant leaves out is read-only in the loop.
// says: add 'acc(n->value)' to the loop's invariant
struct node {
    int value;
    struct node *next;
};

//@ requires acc(*n);
//@ ensures acc(*n);
void spin(struct node *n)
{
    //@ loop_invariant true;
    while (n->value > 0)
        n->value--; // <- here
}
