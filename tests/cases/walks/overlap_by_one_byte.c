// expect: fails assert
// Ranges may share a word, but not a byte.
// stderr: start = 32771
#include <stdlib.h>

//@ predicate bytes(char* p, int from, int to) = acc(p[from..to]);

static void split(char* p, int end, int start) {
    //@ assert ? && bytes(p, 0, end) && bytes(p, start, 40003); // <- here
}

int main(void) {
    char* p = malloc(40003);
    for (int i = 0; i < 20; ++i)
        split(p, i, i);
    split(p, 32771, 32771);
    split(p, 32772, 32771);
}
