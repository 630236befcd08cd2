// expect: rejected assert
// What a callee was given may hold other values when it comes back.
struct node {
    int value;
    struct node *next;
};
//@ predicate cell(struct node *n) = acc(n->value);

//@ requires cell(n);
//@ ensures cell(n);
void visit(struct node *n);

//@ requires cell(n);
//@ ensures cell(n);
void check(struct node *n)
{
    n->value = 1;
    visit(n);
    /*@ assert n->value == 1; @*/ // <- here
}
