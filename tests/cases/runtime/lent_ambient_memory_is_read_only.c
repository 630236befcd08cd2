// expect: fails ownership
// Anyone may write a static local, except while it is lent.
// stderr: only on loan

static int *counter(void)
{
    static int count;
    return &count;
}

static void reset(void)
{
    *counter() = 0; // <- here
}

//@ requires readable(*seen);
static void look(const int *seen)
{
    (void)seen;
    reset();
}

int main(void)
{
    int other = 0;
    look(&other);
    look(counter());
    return 0;
}
