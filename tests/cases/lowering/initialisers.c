// expect: passes
// Designators, strings, unions, anonymous members and addresses initialise static and automatic objects alike.
#include <assert.h>
#include <stddef.h>
#include <wchar.h>

struct shape {
    char name[6];
    union {
        int radius;
        struct {
            short width, height;
        };
    };
    unsigned : 2;
    unsigned sides : 4;
    const struct shape *next;
    double scale;
};

extern const struct shape last;
static const struct shape first = {"box", {.width = 3, .height = 4}, 4, &last, -0.5};
const struct shape last = {.name = "circle", .radius = 9, .next = &first};
static int sparse[10] = {[2] = 1, 2, [7 ... 8] = 5};
static int *middle = &sparse[3];
static int *literal = (int[]){4, 5, 6};
static const char *const words[] = {"a\"b", "??" "/", "\377" + 1};
static const wchar_t wide[] = L"a\x1234" L"b";
static unsigned long long largest = -1;
static size_t where = offsetof(struct shape, next);

int main(void)
{
    struct shape local = {"box", {.width = 3, .height = 4}, 4, &last, -0.5};
    struct shape copy[2] = {[1] = local};
    char padded[8] = "ab";
    int grid[2][3] = {1, 2, 3, 4};

    assert(first.height == 4 && first.sides == 4 && first.next->next == &first && first.scale == -0.5);
    assert(last.name[5] == 'e' && last.radius == 9 && last.sides == 0);
    assert(copy[0].next == NULL && copy[1].height == 4 && copy[1].name[3] == 0 && copy[1].sides == 4);
    assert(*middle == 2 && sparse[8] == 5 && sparse[9] == 0 && literal[2] == 6);
    assert(words[0][1] == '"' && words[1][2] == '/' && words[2][0] == 0);
    assert(wide[1] == 0x1234 && wide[2] == L'b' && largest == ~0ull && where == 16);
    assert(padded[7] == 0 && grid[1][0] == 4 && grid[1][2] == 0);
    return 0;
}
