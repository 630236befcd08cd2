// expect: fails division
// After the second return, a local has the value that it was given later.
#include <setjmp.h>

static jmp_buf again;

int main(void)
{
    int d = 1;
    if (setjmp(again))
        return 6 / d; // <- here
    d = 0;
    longjmp(again, 1);
}
