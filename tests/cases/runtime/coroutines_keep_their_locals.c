// expect: passes
// A suspended context keeps its local arrays while its caller's come and go.
#include <stdio.h>
#include <ucontext.h>

static ucontext_t caller, generator;
static char generator_stack[65536];
static int *yielded;

static void generate(void)
{
    int squares[3] = {1, 4, 9};
    for (int i = 0; i < 3; i++) {
        yielded = &squares[i];
        swapcontext(&generator, &caller);
    }
    yielded = NULL;
}

static int next(void)
{
    int scratch[2000] = {0};
    swapcontext(&caller, &generator);
    return yielded ? *yielded + scratch[0] : 0;
}

int main(void)
{
    getcontext(&generator);
    generator.uc_stack.ss_sp = generator_stack;
    generator.uc_stack.ss_size = sizeof generator_stack;
    generator.uc_link = &caller;
    makecontext(&generator, generate, 0);
    for (int value; (value = next()) != 0;)
        printf("%d\n", value);
    return 0;
}
