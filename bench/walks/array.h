#include <stdbool.h>
#include <stdlib.h>

struct array {
    int* items;
    size_t count;
};
typedef struct array* subject;

static subject make(void) {
    struct array* a = malloc(sizeof *a);
    *a = (struct array){malloc(SIZE * sizeof(int)), SIZE};
    for (int i = 0; i < SIZE; ++i)
        a->items[i] = i;
    return a;
}
