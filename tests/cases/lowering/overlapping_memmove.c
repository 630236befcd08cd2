// expect: passes
// memmove may overlap in either direction, and may move nothing.
#include <stdio.h>
#include <string.h>

int main(void)
{
    char text[8] = "abcdef";
    memmove(text + 1, text, 4);
    memmove(text, text + 2, 5);
    memmove(text, text, 8);
    memmove(text + 6, "", 1);
    memmove(text + 8, text, 0);
    puts(text);
    return memcmp(text, "bcdf", 5);
}
