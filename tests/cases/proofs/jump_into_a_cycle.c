// expect: fails division
// A cycle with two entries forgets what either would tell.
int f(int skip)
{
    int d = 1;
    int rounds = 0;
    if (skip) {
        d = 0;
        goto second;
    }
first:
    rounds += 6 / d; // <- here
second:
    if (rounds < 3)
        goto first;
    return rounds;
}

int main(void)
{
    f(0);
    return f(1);
}
