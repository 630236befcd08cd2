// expect: passes
// A precise call may allocate and free without end, and still hands back what it kept.
#include <stdlib.h>

static int *churn(void)
{
    int *kept = calloc(1, sizeof *kept);
    if (!kept)
        abort();
    for (int i = 0; i < 300000; i++) {
        char *scratch = malloc(i % 50);
        *kept += scratch != NULL;
        free(scratch);
    }
    return kept;
}

//@ requires true;
//@ ensures acc(*\result) && freeable(\result);
static int *count(void)
{
    return churn();
}

int main(void)
{
    int *total = count();
    int status = *total != 300000;
    free(total);
    return status;
}
