// expect: fails division
// A passed access through an index that wrapped around does not show that the index was small.
#include <stddef.h>

int before(int *p, size_t n)
{
    int value = p[n - 1];
    return value / (int)n; // <- here
}

int main(void)
{
    int cells[2] = {4, 5};
    return before(&cells[1], 0);
}
