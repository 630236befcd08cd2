// expect: fails ownership
// %s needs a terminator within what may be read.
#include <stdio.h>

int main(void)
{
    char word[3] = "abc";
    printf("%*d %s\n", 2, 1, word); // <- here
    return 0;
}
