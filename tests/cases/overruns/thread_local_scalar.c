// expect: caught ownership
// A thread-local scalar has a gap behind it, as an array has.
static _Thread_local int first = 1, second = 2;

static int at(const int* p, int i) {
    return p[i]; // <- here
}

int main(int argc, char** argv) {
    (void)argv;
    return (at(&second, 0) + at(&first, argc)) & 0;
}
