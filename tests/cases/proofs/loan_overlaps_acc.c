// expect: rejected requires
// A loan may not overlap what the same call takes.
//@ requires readable(*from) && acc(*to);
//@ ensures acc(*to);
void copy(const int *from, int *to)
{
    *to = *from;
}

//@ requires true;
//@ ensures true;
int main(void)
{
    int x = 0;
    copy(&x, &x); // <- here
    return 0;
}
