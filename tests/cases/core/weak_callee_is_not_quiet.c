// expect: passes
// The linker may replace a weak body with one that writes ambient memory, so only an ordinary one keeps facts.
static long *counter(void) {
    static long count;
    return &count;
}

//@ requires true; ensures true;
void idle(void) {}

//@ requires true; ensures true;
__attribute__((weak)) void hook(void) {}

int main(void) {
    long *count = counter();
    *count = 1; // <- checked ownership
    idle();
    //@ assert *count == 1;
    hook();
    //@ assert *count == 1; // <- checked assert
    return 0;
}
