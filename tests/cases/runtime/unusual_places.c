// expect: passes
// Constant members, anonymous members, packed fields and arrays of varying length work as in a plain build.
#include <alloca.h>
#include <stdio.h>

struct tagged {
    const int id;
    const unsigned kind : 3;
    union {
        struct {
            unsigned low : 4, high : 12;
        };
        _Bool flag;
    };
};

struct __attribute__((packed)) record {
    char mark;
    __int128 wide;
};

static struct tagged make(int id)
{
    struct tagged made = {id, 5, {{9, 300}}};
    return made;
}

static long fill(int length)
{
    long total = 0;
    char *lasting = NULL;
    for (int pass = 0; pass < 3; pass++) {
        int cells[length];
        cells[length - 1] = pass;
        total += cells[length - 1];
    }
    lasting = alloca(length);
    lasting[length - 1] = 4;
    return total + lasting[length - 1];
}

int main(void)
{
    struct tagged copy = make(7), *view = &copy;
    struct record records[2] = {{'a', 1}, {'b', 2}};
    _Alignas(64) char aligned[3] = "ab";
    records[1].wide += records[0].wide << 100;
    view->high++;
    //@ assert ? && view->high == 301 && view->kind == 5;
    printf("%d %d %d %d %d %ld %d\n", view->id, view->kind, view->low, view->high, (int)(records[1].wide >> 99),
           fill(9), (int)((unsigned long)aligned % 64));
    return 0;
}
