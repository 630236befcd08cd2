// expect: passes
// <ctype.h> defines isascii as a macro, so a fallback under #ifndef is not taken.
#include <ctype.h>

#ifndef isascii
#define isascii(c) 1
#endif

int main(void) {
    return isascii(200) != 0;
}
