// expect: passes
// A local lives from the entry to its block, however the block is entered, until it is left.
#include <assert.h>

static int duff(int n)
{
    int sum = 0;
    switch (n % 3) {
        int cell[1];
    case 0:
        do {
            cell[0] = 1;
            sum += cell[0];
        case 2:
            sum += 10;
        case 1:
            cell[0] = 100;
            sum += cell[0];
        } while ((n -= 3) > 0);
    }
    return sum;
}

static int interpret(const char *code)
{
    static void *const table[] = {&&stop, &&add};
    int sum = 0;
    goto *table[*code++ - '0'];
    {
        int step[1];
    add:
        step[0] = 2;
        sum += step[0];
        goto *table[*code++ - '0'];
    }
stop:
    return sum;
}

int main(void)
{
    int *kept = 0;
again:
    if (kept)
        assert(*kept == 8);
    int later;
    if (!kept) {
        later = 8;
        kept = &later;
        goto again;
    }
    assert(duff(4) == 211 && interpret("1110") == 6);
    return 0;
}
