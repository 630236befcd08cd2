// expect: rejected predicate
// A precise predicate must own what it reads.
struct node {
    int value;
    struct node *next;
};

/*@ predicate rising(struct node *n) = acc(*n) && n->value < n->next->value; @*/ // <- here
