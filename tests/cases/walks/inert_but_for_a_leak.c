// expect: fails assert
// A callee that writes nothing may still lose memory.
// stderr: and lost
#include <stdlib.h>

//@ predicate cell(int* p) = ? && acc(*p);

void swallow(int* p)
//@ requires acc(*p);
//@ ensures true;
{}

static void pass_on(int* p) {
    swallow(p);
}

void use(int* p)
//@ requires cell(p);
{
    pass_on(p);
    //@ assert cell(p); // <- here
}

int main(void) {
    use(calloc(1, sizeof(int)));
}
