// expect: passes
// An operand keeps its value when a later one assigns, and an assignment yields what was stored.
#include <assert.h>

static int next(void)
{
    static int count;
    return ++count;
}

static int pair(int a, int b) { return 10 * a + b; }

struct bits {
    unsigned low : 3;
    int high : 4;
};

int main(void)
{
    assert(pair(next(), next()) == 12);
    int x = 5, y = 0;
    int z = (y = x, x = 7, y) + 1;
    assert(z == 6 && x == 7);
    assert((x ?: next()) == 7 && (y - 5 ?: next()) == 3);

    struct bits b;
    assert((b.low = 13) == 5);
    struct bits *p = &(struct bits){0};
    assert((p->low = 13) == 5 && (p->high = 9) == -7 && p->low++ == 5 && --p->high == -8);

    unsigned char small = 250;
    small += 10;
    _Bool flag = 0;
    flag--;
    assert(small == 4 && flag == 1);
    int skipped = 0;
    assert((0 && skipped++) == 0 && (2 || skipped++) == 1 && (x && (skipped += 4)) == 1 && skipped == 4);
    return 0;
}
