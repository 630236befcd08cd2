// expect: caught requires
// A later `acc` of the same object does not allow an earlier read.
// stderr: has not named
#include <stdlib.h>

struct pair {
    long first, second;
};

static long* other(struct pair* p) {
    return &p->second;
}

void use(struct pair* p, long* q)
//@ requires acc(p->first) && *q == 0 && acc(p->second); // <- here
{}

int main(void) {
    struct pair* p = calloc(1, sizeof *p);
    void (*call)(struct pair*, long*) = use;
    call(p, &p->first);
    call(p, other(p));
}
