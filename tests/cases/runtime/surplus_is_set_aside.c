// expect: fails ownership
// What a later test of a precise invariant does not name may not be written until the loop ends.
// stderr: only on loan

static void clear(int *cell)
{
    *cell = 0; // <- here
}

static void sweep(int *cells)
{
    //@ loop_invariant 0 <= i && acc(cells[i..4]);
    for (int i = 0; i < 4; i++)
        clear(&cells[i == 3 ? 0 : i]);
}

int main(void)
{
    int cells[4] = {1, 2, 3, 4};
    sweep(cells);
    return 0;
}
