/* Two more stacks for each thread. The side stack holds the locals that are memory, away from the frames of
 * unchecked code. The deep stack lets a formula recurse over a structure of millions of nodes. */
#pragma once

#include <gradus/report.h>

#define GRADUS_STACK_SIZE (1UL << 29)
/* Bytes of ended frames that stay unused, so that a dangling pointer finds nothing there. */
#define GRADUS_STACK_QUARANTINE 4096UL

struct gradus_stacks {
    gradus_address top;    /* Of the live part of the side stack, which grows upwards. */
    gradus_address cursor; /* The end of the last frame pushed. */
    gradus_address limit;  /* Where the side stack ends and the deep stack's lowest byte is; 0 at first. */
};
extern __thread struct gradus_stacks gradus_stacks __attribute__((__tls_model__("initial-exec")));

/* A signal handler pushes its frames above `top`, so that must cover a frame for as long as it is used. */
#define GRADUS_SIGNAL_FENCE() __asm__ volatile("" : : : "memory")

void gradus_open_stacks(void);
void gradus_close_stacks(void);

GRADUS_INLINE gradus_address gradus_stack_top(void) {
    if (__builtin_expect(gradus_stacks.limit == 0, 0))
        gradus_open_stacks();
    return gradus_stacks.top;
}

/* `alignment` is at least 16. */
GRADUS_INLINE char* gradus_push(gradus_size gradus_bytes, gradus_size gradus_alignment) {
    gradus_address gradus_start = gradus_stacks.cursor;
    if (gradus_start - gradus_stacks.top > GRADUS_STACK_QUARANTINE + gradus_bytes)
        gradus_start = gradus_stacks.top;
    gradus_start = (gradus_start + gradus_alignment - 1) & -gradus_alignment;
    if (gradus_bytes > GRADUS_STACK_SIZE || gradus_start + gradus_bytes > gradus_stacks.limit)
        gradus_give_up("the stack of local variables is full");
    gradus_stacks.top = gradus_stacks.cursor = gradus_start + gradus_bytes;
    GRADUS_SIGNAL_FENCE();
    return (char*)gradus_start;
}

GRADUS_INLINE void gradus_pop(gradus_address gradus_top) {
    GRADUS_SIGNAL_FENCE();
    gradus_stacks.top = gradus_top;
}

/* For the locals of one call. Its first word is left to the frame itself, and holds the top as it was. */
GRADUS_INLINE char* gradus_push_frame(gradus_size gradus_bytes, gradus_size gradus_alignment) {
    gradus_address gradus_below = gradus_stack_top();
    char* gradus_frame = gradus_push(gradus_bytes, gradus_alignment);
    *(gradus_address*)gradus_frame = gradus_below;
    return gradus_frame;
}

GRADUS_INLINE void gradus_pop_frame(const char* gradus_frame) {
    gradus_pop(*(const gradus_address*)gradus_frame);
}

/* Bytes that the stack pointer must drop by, modulo 2 to the 64, to be on the deep stack; 0 if that is full.
 */
gradus_size gradus_distance_to_deep_stack(gradus_address frame);

#define GRADUS_STACK_MARGIN (1UL << 18)

/* Begins a recursive predicate, function or lemma. The outermost one moves to the deep stack until it
 * returns. */
#define GRADUS_DESCEND_OR(when_full)                                                                         \
    if ((gradus_address)__builtin_frame_address(0) - gradus_stacks.limit - GRADUS_STACK_MARGIN >             \
        GRADUS_STACK_SIZE - GRADUS_STACK_MARGIN) {                                                           \
        gradus_size gradus_drop = gradus_distance_to_deep_stack((gradus_address)__builtin_frame_address(0)); \
        if (gradus_drop == 0)                                                                                \
            when_full;                                                                                       \
        __asm__ volatile("" : : "r"(__builtin_alloca_uninitialized(gradus_drop)) : "memory");                \
    }
#define GRADUS_DESCEND() GRADUS_DESCEND_OR(return gradus_because("its recursion does not end"))
#define GRADUS_DESCEND_AT(site)                                                                              \
    GRADUS_DESCEND_OR((gradus_because("its recursion is too deep"), gradus_fail(GRADUS_SITE(site))))
