// expect: fails ownership
// A read that starts inside a block and ends outside it is caught.
// stderr: offset 16 is out of bounds of a heap block of 16 bytes
#include <stdlib.h>

static long word_at(char *bytes, int offset)
{
    return *(long *)(bytes + offset); // <- here
}

int main(void)
{
    char *bytes = calloc(16, 1);
    if (!bytes)
        abort();
    long inside = word_at(bytes, 7);
    return (int)(inside | word_at(bytes, 9));
}
