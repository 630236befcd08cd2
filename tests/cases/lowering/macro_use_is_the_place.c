// expect: fails overflow
// What goes wrong in the body of a macro is reported where the macro is used.
#include <limits.h>
#define TWICE(x) ((x) + (x))

static int twice(int x)
{
    return TWICE(x); // <- here
}

int main(void) { return twice(INT_MAX); }
