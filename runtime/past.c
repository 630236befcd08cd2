#include "runtime/past.h"

#include "runtime/regions.h"
#include "runtime/vector.h"

#include <stdlib.h>
#include <string.h>

struct piece {
    gradus_address start, end;
    size_t offset; ///< Of its copy.
};

struct gradus_past {
    VECTOR(struct piece) pieces; ///< Once sealed, in order and apart.
    char* copies;                ///< Null until sealed.
};

struct gradus_past* gradus_begin_past(void) {
    return zeroed_private(sizeof(struct gradus_past));
}

void gradus_end_past(struct gradus_past** past) {
    __libc_free((*past)->pieces.items);
    __libc_free((*past)->copies);
    __libc_free(*past);
}

bool gradus_is_sealed(const struct gradus_past* past) {
    return past->copies != NULL;
}

void gradus_keep(struct gradus_past* past, gradus_address start, gradus_address end) {
    struct piece* last = past->pieces.count > 0 ? &past->pieces.items[past->pieces.count - 1] : NULL;
    if (last != NULL && start <= last->end && last->start <= end)
        *last = (struct piece){lesser(start, last->start), greater(end, last->end), 0};
    else
        APPEND(past->pieces, start, end, 0);
}

static int by_start(const void* left, const void* right) {
    const struct piece* a = left;
    const struct piece* b = right;
    return (a->start > b->start) - (a->start < b->start);
}

void gradus_seal_past(struct gradus_past* past) {
    struct piece* pieces = past->pieces.items;
    const size_t count = past->pieces.count;
    if (count > 1)
        qsort(pieces, count, sizeof *pieces, by_start);
    past->pieces.count = 0;
    for (size_t i = 0; i < count; ++i)
        gradus_keep(past, pieces[i].start, pieces[i].end);

    size_t total = 0;
    for (size_t i = 0; i < past->pieces.count; ++i) {
        pieces[i].offset = total;
        total += pieces[i].end - pieces[i].start;
    }
    past->copies = resize_private(NULL, total + 1);
    for (size_t i = 0; i < past->pieces.count; ++i)
        memcpy(past->copies + pieces[i].offset, (const void*)pieces[i].start,
               pieces[i].end - pieces[i].start);
}

static int locate(const void* key, const void* element) {
    const gradus_address address = *(const gradus_address*)key;
    const struct piece* piece = element;
    return (address >= piece->end) - (address < piece->start);
}

const void* gradus_recall(const struct gradus_past* past, gradus_address start, gradus_size size) {
    const struct piece* piece = past->pieces.count == 0 ? NULL
                                                        : bsearch(&start, past->pieces.items,
                                                                  past->pieces.count, sizeof *piece, locate);
    if (piece == NULL || size > piece->end - start)
        return NULL;
    return past->copies + piece->offset + (start - piece->start);
}
