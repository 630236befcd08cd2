// expect: fails decreases
// A recursive call must have a smaller measure than its caller had on entry.

static int next(int n)
{
    return n == 3 ? 3 : n - 1;
}

//@ requires ?;
/*@ decreases n; @*/ // <- here
static int count_down(int n)
{
    if (n <= 0)
        return 0;
    n = next(n);
    return count_down(n);
}

int main(void)
{
    return count_down(2) + count_down(5);
}
