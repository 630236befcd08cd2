// expect: rejected ownership
// A freed block stays freed across a library call that allocates nothing.
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int *p = malloc(sizeof *p);
    if (!p)
        abort();
    free(p);
    puts("freed");
    *p = 1; // <- here
    return 0;
}
