// Growing arrays for the run time's own records. They bypass the allocator hooks.
#pragma once

#include <gradus/report.h>

#include <stddef.h>

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's names for its own allocator.
void* __libc_realloc(void* block, size_t size);
void __libc_free(void* block);
// NOLINTEND(bugprone-reserved-identifier)

static inline void* resize_private(void* block, size_t size) {
    void* resized = __libc_realloc(block, size);
    if (resized == NULL)
        gradus_give_up("out of memory");
    return resized;
}

static inline void* zeroed_private(size_t size) {
    return __builtin_memset(resize_private(NULL, size), 0, size);
}

#define VECTOR(type)                                                                                         \
    struct {                                                                                                 \
        __typeof__(type)* items;                                                                             \
        size_t count, capacity;                                                                              \
    }

#define APPEND(vector, ...)                                                                                  \
    do {                                                                                                     \
        if ((vector).count == (vector).capacity) {                                                           \
            (vector).capacity = 2 * (vector).capacity + 4;                                                   \
            (vector).items = resize_private((vector).items, (vector).capacity * sizeof *(vector).items);     \
        }                                                                                                    \
        (vector).items[(vector).count++] = (__typeof__(*(vector).items)){__VA_ARGS__};                       \
    } while (0)
