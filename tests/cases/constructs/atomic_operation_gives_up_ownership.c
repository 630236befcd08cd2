// expect: passes
// Once a reference is dropped another thread may free the object, so a later use is checked again.
struct shared {
    _Atomic int references;
    int plain_references, value;
};

int after_a_builtin(struct shared* p) {
    p->value = 1;                                                   // <- checked ownership
    __atomic_fetch_sub(&p->plain_references, 1, __ATOMIC_RELEASE); // <- checked ownership
    return p->value;                                                // <- checked ownership
}

int after_an_operator(struct shared* p) {
    p->value = 1;    // <- checked ownership
    p->references--; // <- checked ownership
    return p->value; // <- checked ownership
}

static void fence(void) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

int after_a_call(int* p) {
    *p = 1; // <- checked ownership
    fence();
    return *p; // <- checked ownership
}
