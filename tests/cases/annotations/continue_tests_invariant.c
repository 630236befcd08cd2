// expect: caught invariant
// The invariant is tested after a pass that ends in continue.
int main(void)
{
    int even = 0;
    for (int i = 0; i < 4; i++)
    /*@ loop_invariant ? && even % 2 == 0; @*/ // <- here
    {
        even++;
        if (i == 2)
            continue;
        even++;
    }
    return 0;
}
