// expect: rejected free
// Freeing a local fails whenever it is reached, so '?' cannot excuse it on the only path.
#include <stdlib.h>
int main(void) {
    int x = 0;
    free(&x); // <- here
    return 0;
}
