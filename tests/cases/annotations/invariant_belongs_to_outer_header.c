// expect: invalid
// A clause between two loop headers belongs to the first, so it cannot see the second's variable.
void nested(void)
{
    for (int i = 0; i < 3; i++)
        /*@ loop_invariant j >= 0; @*/ // <- here
        for (int j = 0; j < 3; j++)
            ;
}
