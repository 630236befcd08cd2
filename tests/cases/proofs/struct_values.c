// expect: proved
// Structs are copied, passed and returned with their fields.
struct pair {
    int a;
    long b;
};

//@ requires true;
//@ ensures \result.a == 1 && \result.b == p.a;
struct pair shifted(struct pair p)
{
    struct pair q = {1, p.a};
    return q;
}

//@ requires acc(*to) && acc(*from) && from->a == 7;
//@ ensures acc(*to) && acc(*from) && to->b == 7 && from->a == 1;
void move(struct pair *to, struct pair *from)
{
    *to = shifted(*from);
    *from = *to;
}
