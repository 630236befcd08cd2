// expect: invalid
// A loop with an invariant has one way in.
void enter(int i)
{
    goto inside; // <- here
    while (i < 3)
    //@ loop_invariant i <= 3;
    {
    inside:
        i++;
    }
}
