// expect: fails assert
// A formula that reads through a pointer known to be null fails, and is never proved.
#include <stddef.h>
struct cell { int value; };
static void probe(int wanted) {
    struct cell *p = NULL;
    if (wanted) {
        //@ assert p->value == 1; // <- here
    }
}
int main(void) {
    probe(1);
    return 0;
}
