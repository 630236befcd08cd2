/* How checked code allocates. It passes on the allocator as its own module is linked to it, since that may be
 * the program's own, or a wrapper. */
#pragma once

#include <gradus/ownership.h>

/* The allocator, under names that cannot clash with the program's. */
void* gradus_malloc(gradus_size size) __asm__("malloc");
void* gradus_calloc(gradus_size count, gradus_size size) __asm__("calloc");
void* gradus_realloc(void* block, gradus_size size) __asm__("realloc");
void gradus_free(void* block) __asm__("free");

/* They give the block to the running owner. */
void* gradus_call_malloc(gradus_size size, __typeof__(gradus_malloc)* function);
void* gradus_call_calloc(gradus_size count, gradus_size size, __typeof__(gradus_calloc)* function);
void* gradus_call_realloc(void* block, gradus_size size, __typeof__(gradus_realloc)* function);
void gradus_call_free(void* block, __typeof__(gradus_free)* function);

/* Lets the running code use all live memory, and gives its rights as they were. */
struct gradus_rights gradus_enter_allocator(void);
void gradus_leave_allocator(const struct gradus_rights* saved);

/* Begins the program's own `malloc` or `rand`, which is called on behalf of any owner. Clearing the variable
 * first could call the program's own `memset`. */
#define GRADUS_USE_ALL_MEMORY                                                                                \
    __attribute__((__uninitialized__,                                                                        \
                   __cleanup__(gradus_leave_allocator))) struct gradus_rights gradus_saved =                 \
        gradus_enter_allocator()

/* Gives the running owner an ambient block. Any other pointer is let be. */
void gradus_adopt_block(const void* pointer);

/* A call of the C library that hands `block` to its caller. `block` may use `gradus_handed`, the result. */
#define GRADUS_HAND_OVER(call, block)                                                                        \
    ({                                                                                                       \
        __auto_type gradus_handed = (call);                                                                  \
        gradus_adopt_block(block);                                                                           \
        gradus_handed;                                                                                       \
    })

/* C0's `alloc` never gives null. */
GRADUS_INLINE void* gradus_not_null(void* gradus_block) {
    if (!gradus_block)
        __builtin_abort();
    return gradus_block;
}
