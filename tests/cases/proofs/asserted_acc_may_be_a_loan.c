// expect: fails ownership
// A loan satisfies `acc` in an assertion, so the assertion does not allow a write.
void poke(int *p)
{
    //@ assert acc(*p);
    *p = 1; // <- here
}

//@ requires readable(*p);
//@ ensures true;
void look(int *p)
{
    poke(p);
}

int main(void)
{
    int x = 0;
    look(&x);
    return 0;
}
