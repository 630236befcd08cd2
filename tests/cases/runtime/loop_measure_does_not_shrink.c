// expect: fails decreases
// Each pass of a loop must make its measure smaller.

static int next(int n)
{
    return n == 3 ? 3 : n - 1;
}

static void count_down(int n)
{
    /*@ decreases n; @*/ // <- here
    while (n > 0)
        n = next(n);
}

int main(void)
{
    count_down(2);
    count_down(5);
    return 0;
}
