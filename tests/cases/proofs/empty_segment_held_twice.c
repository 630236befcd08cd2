// expect: proved
// Instances form a multiset.
struct node {
    int value;
    struct node *next;
};
//@ predicate segment(struct node *a, struct node *b) = a == b ? true : acc(*a) && segment(a->next, b);

//@ requires segment(a, a) && segment(a, a);
//@ ensures segment(a, a) && segment(a, a) && segment(a, a);
void twice(struct node *a)
{
}
