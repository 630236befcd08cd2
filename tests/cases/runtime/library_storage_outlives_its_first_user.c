// expect: passes
// What the C library allocates for itself during a precise call is not lost with that call.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static FILE *prepare(void)
{
    time_t now = 0;
    setenv("COLOUR", "green", 1);
    localtime(&now);
    return tmpfile();
}

//@ requires true;
//@ ensures true;
static FILE *start(void)
{
    return prepare();
}

int main(void)
{
    FILE *file = start();
    time_t now = 0;
    if (!file || putc_unlocked('a', file) != 'a' || putc_unlocked('b', file) != 'b')
        return 1;
    printf("%c %d\n", getenv("COLOUR")[0], localtime(&now)->tm_zone[0] != '\0');
    return fclose(file);
}
