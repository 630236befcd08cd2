// expect: fails ownership
// The place of a returned function's local is not given to the next call at once.
// stderr: out of scope

static int *kept;

static int keep(int *cell)
{
    kept = cell;
    return *cell;
}

static int first(void)
{
    int mine = 1;
    return keep(&mine);
}

static int second(void)
{
    int mine[1] = {2};
    return mine[0] + *kept; // <- here
}

int main(void)
{
    first();
    return second();
}
