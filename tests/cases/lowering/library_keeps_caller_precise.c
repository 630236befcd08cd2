// expect: proved
// Output, assert, errno and the mathematical functions leave a precise function with all that it owns.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

//@ requires acc(*cell) && *cell == 1;
//@ ensures acc(*cell) && *cell == 1;
static void show(int *cell)
{
    errno = 0;
    assert(*cell == 1);
    printf("%d %s\n", abs(*cell), "one");
    fputs("text\n", stdout);
    putchar(isdigit('1') ? 'y' : 'n');
    fflush(stdout);
}

//@ requires true;
//@ ensures true;
int main(void)
{
    int cell = 1;
    show(&cell);
    return 0;
}
