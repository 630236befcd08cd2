// expect: passes
// The target of a longjmp gets back what the skipped calls and loops held.
#include <setjmp.h>
#include <stdio.h>

static jmp_buf *target(void)
{
    static jmp_buf buffer;
    return &buffer;
}

static void escape(void)
{
    longjmp(*target(), 1);
}

//@ requires acc(*cell) && readable(*step);
//@ ensures true;
static void work(int *cell, const int *step)
{
    //@ loop_invariant acc(*cell);
    for (;;) {
        *cell = *step;
        escape();
    }
}

static int cell, step = 5;

int main(void)
{
    if (setjmp(*target()) == 0)
        work(&cell, &step);
    step = cell + 1;
    printf("%d\n", step);
    return 0;
}
