// expect: fails ownership
// A block from strdup is owned like any other, so a precise callee cannot read it unasked.
// stderr: was not passed in
#include <stdlib.h>
#include <string.h>

static char first(const char *text)
{
    return *text; // <- here
}

//@ requires true;
static char initial(const char *text)
{
    return first(text);
}

int main(void)
{
    char *copy = strdup("name");
    if (!copy)
        abort();
    return initial("literal") + initial(copy);
}
