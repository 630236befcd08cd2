// expect: fails ownership
// Giving away what was not known to be held may give away anything.
//@ requires acc(*p);
//@ ensures true;
void keep(int *p)
{
}

//@ requires ? && acc(*mine);
void give(int *mine, int *other)
{
    keep(other);
    *mine = 1; // <- here
}

int main(void)
{
    int x = 0;
    give(&x, &x);
    return 0;
}
