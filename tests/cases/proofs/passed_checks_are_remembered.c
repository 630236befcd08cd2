// expect: passes
// A check that has passed is not made again, and shows that its pointer is not null.
struct node {
    int value;
    struct node *next;
};

int twice(struct node *n)
{
    n->value = 2; // <- checked ownership
    //@ assert n != 0;
    return n->value + n->value;
}

void ordered(int *a, int *b)
{
    /*@ assert acc(*a) && acc(*b); @*/ // <- checked assert
    //@ assert acc(*b) && acc(*a) && a != b;
}
