// expect: fails ownership
// What one pass frees is not owned in the next.
#include <stdlib.h>

//@ requires acc(*p) && freeable(p);
void drain(int *p)
{
    for (int i = 0; i < 2; i++) {
        *p = i; // <- here
        if (i == 0)
            free(p);
    }
}

int main(void)
{
    int *p = malloc(sizeof *p);
    if (p)
        drain(p);
    return 0;
}
