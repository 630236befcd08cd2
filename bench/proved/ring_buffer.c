// Small functions on a struct, which a compiler inlines and keeps in registers.
#include <stdio.h>
#include <stdlib.h>

enum { CAPACITY = 256, STEPS = 2000000 };

struct ring {
    unsigned* slots;
    long first;
    long count;
};

#define RING(r)                                                                                              \
    (0 <= (r)->first && (r)->first < CAPACITY && 0 <= (r)->count && (r)->count <= CAPACITY)

//@ preserves acc(*r) && acc(r->slots[0..CAPACITY]) && RING(r);
//@ requires r->count < CAPACITY;
//@ ensures r->slots == \old(r->slots) && r->count == \old(r->count) + 1;
void push(struct ring* r, unsigned value) {
    r->slots[(r->first + r->count) % CAPACITY] = value;
    r->count++;
}

//@ preserves acc(*r) && acc(r->slots[0..CAPACITY]) && RING(r);
//@ requires r->count > 0;
//@ ensures r->slots == \old(r->slots) && r->count == \old(r->count) - 1;
unsigned pop(struct ring* r) {
    const unsigned value = r->slots[r->first];
    r->first = (r->first + 1) % CAPACITY;
    r->count--;
    return value;
}

//@ requires true;
//@ ensures true;
int main(void) {
    unsigned* slots = malloc(CAPACITY * sizeof *slots);
    if (slots == NULL)
        abort();
    struct ring ring = {slots, 0, 0};
    unsigned sum = 1;
    //@ loop_invariant acc(ring) && ring.slots == slots && acc(slots[0..CAPACITY]) && RING(&ring);
    for (int step = 0; step < STEPS; step++) {
        if (ring.count == CAPACITY)
            sum += pop(&ring);
        push(&ring, sum ^ (unsigned)step);
    }
    printf("%u\n", sum);
    free(slots);
    return 0;
}
