// expect: fails ensures
// An `\old` that cannot be evaluated on entry does no harm until its value is needed.
// stderr: \old could not be evaluated on entry
#include <stddef.h>

//@ requires ?;
/*@ ensures ? && (is_wanted ==> \old(*cell) == 1); @*/ // <- here
static void note(int *cell, int is_wanted)
{
    (void)cell;
    (void)is_wanted;
}

int main(void)
{
    int one = 1;
    note(NULL, 0);
    note(&one, 1);
    note(NULL, 1);
    return 0;
}
