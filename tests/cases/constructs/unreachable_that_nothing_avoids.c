// expect: passes
// Where '?' excuses __builtin_unreachable(), it gets a warning only if no branch leads around it.
int always(int x) {
    if (x > 0)
        x = 0;
    __builtin_unreachable(); // <- checked unreachable <- warning unreachable
}

int sometimes(int x) {
    if (x > 0)
        __builtin_unreachable(); // <- checked unreachable
    return x;
}
