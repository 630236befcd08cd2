// expect: fails requires
// A variadic function has one entry, which tests `requires` for a caller that cannot see it.
#include <stdarg.h>

/*@ requires acc(*total) && count > 0; @*/ // <- here
//@ ensures ? && acc(*total);
static void add(int *total, int count, ...)
{
    va_list terms;
    va_start(terms, count);
    while (count-- > 0)
        *total += va_arg(terms, int);
    va_end(terms);
}

int main(void)
{
    int total = 0;
    void (*indirect)(int *, int, ...) = add;
    add(&total, 2, 10, 20);
    indirect(&total, 1, 5);
    indirect(&total, total - 35);
    return 0;
}
