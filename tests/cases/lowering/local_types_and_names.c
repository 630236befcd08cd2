// expect: passes
// Types, static locals and variables that share a name stay apart when they move to file scope.
#include <assert.h>

struct item {
    int value;
};
typedef int number;
int total = 100;

#pragma pack(push, 1)
struct tight {
    char tag;
    int value;
};
#pragma pack(pop)

static int count(void)
{
    static int total = sizeof(struct item);
    return ++total;
}

int main(void)
{
    int sum = total;
    {
        struct item {
            long value[2];
        } item = {{1, 2}};
        typedef struct {
            enum { RED = 3 } colour;
        } number;
        number total = {RED};
        static char size = sizeof total + sizeof item;
        sum += total.colour + item.value[1] + size;
        {
            extern int total;
            sum += total;
        }
    }
    struct tight packed[2] = {{1, 2}, {3, 4}};
    number gradus_sum = sum;
    count();
    assert(gradus_sum == 225 && count() == 6);
    assert((char *)&packed[1] - (char *)packed == 5 && packed[1].value == 4);
    return 0;
}
