// expect: fails free
// Owning a block's bytes is not the right to free it.
// stderr: the right to free the block was not passed in
#include <stdlib.h>

static void drop(int *cell)
{
    free(cell); // <- here
}

//@ requires acc(*cell);
//@ ensures ?;
static void consume(int *cell)
{
    drop(cell);
}

int main(void)
{
    int *cell = malloc(sizeof *cell);
    if (!cell)
        abort();
    consume(cell);
    return 0;
}
