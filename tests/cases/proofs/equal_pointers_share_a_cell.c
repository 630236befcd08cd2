// expect: proved
// Ownership under one name serves for a pointer that is known to be equal.
struct node {
    int value;
    struct node *next;
};

//@ requires acc(*p) && q == p;
//@ ensures acc(*q) && p->value == 5;
void set(struct node *p, struct node *q)
{
    p->value = 4;
    q->value++;
}
