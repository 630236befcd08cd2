// expect: proved
// What is inside a predicate is remembered across a fold, a call that does not take it, and an unfold.
struct node {
    int value;
    struct node *next;
};
//@ predicate cell(struct node *n) = acc(n->value);

//@ requires cell(n);
//@ ensures cell(n) && unfolding cell(n) in (n->value == \old(unfolding cell(n) in (n->value)) / 2);
void halve(struct node *n)
{
    n->value /= 2;
}

//@ requires true;
//@ ensures \result == 0;
int main(void)
{
    struct node a = {8, 0};
    struct node b = {3, 0};
    //@ fold cell(&b);
    halve(&a);
    halve(&a);
    //@ unfold cell(&b);
    return a.value + b.value - 5;
}
