// expect: proved
// Whether a clause owns what it reads depends on its facts, not on its spelling.
struct node {
    int value;
    struct node *next;
};

//@ requires acc(p->value) && p == q && q->value > 0 && (open ? acc(p->next) : true) && (open ==> q->next == 0);
//@ ensures acc(q->value) && p->value > 0 && (open ==> acc(p->next));
void f(struct node *p, struct node *q, int open)
{
}
