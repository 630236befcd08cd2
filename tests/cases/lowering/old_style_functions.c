// expect: passes
// Old-style definitions receive promoted arguments, and inline definitions need no external one to agree.
#include <assert.h>

int scale();

static inline int twice(int x) { return 2 * x; }
inline int thrice(int x) { return 3 * x; }
extern int thrice(int);

int main()
{
    assert(scale(300, 1.5) == 66 && twice(thrice(1)) == 6);
}

int scale(small, factor)
char small;
float factor;
{
    return small * factor;
}
