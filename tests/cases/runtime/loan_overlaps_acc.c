// expect: fails requires
// Memory cannot be both lent and given.
// stderr: overlaps

//@ requires readable(*from) && acc(*to);
//@ ensures acc(*to);
static void copy(int *to, const int *from)
{
    *to = *from;
}

static void relay(int *to, const int *from)
{
    copy(to, from); // <- here
}

int main(void)
{
    int a = 1, b = 2;
    relay(&a, &b);
    relay(&a, &a);
    return 0;
}
