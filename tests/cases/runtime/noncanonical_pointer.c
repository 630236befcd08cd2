// expect: fails ownership
// An access through a pointer that is noncanonical is reported, and does not crash.
// stderr: the pointer is wild

static int at(unsigned long address)
{
    return *(int *)address; // <- here
}

int main(void)
{
    return at(0xdeadbeefdeadbeef);
}
