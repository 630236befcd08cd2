// expect: proved
// `free` takes what `malloc` gave, null or not.
#include <stdlib.h>

//@ requires true;
//@ ensures true;
int main(void)
{
    int *maybe = malloc(sizeof *maybe);
    if (maybe)
        *maybe = 1;
    int *zeros = calloc(4, sizeof *zeros);
    //@ assert zeros == NULL || zeros[3] == 0;
    int *more = realloc(zeros, 8 * sizeof *zeros);
    //@ assert more == NULL || zeros == NULL || more[3] == 0;
    free(more ? more : zeros);
    free(maybe);
    free(NULL);
    return 0;
}
