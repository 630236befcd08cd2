/* The tests of who owns a byte, and what changes that. */
#pragma once

#include <gradus/stack.h>
#include <gradus/tags.h>

#define GRADUS_TAG(address) ((unsigned char*)(((gradus_address)(address) >> 3) + GRADUS_SHADOW))

/* The plug-in keeps these in registers and drops repeated tests. So generated code changes neither them nor a
 * tag, except by a call, and only a function named `gradus_enter_...` narrows them. */
extern __thread struct gradus_rights gradus_rights __attribute__((__tls_model__("initial-exec")));

#ifdef GRADUS_NOTHING_MOVES
GRADUS_FOR_PLUGIN gradus_nothing_moves = 1;
#define GRADUS_READ_TAG GRADUS_LOST
#else
#define GRADUS_READ_TAG gradus_rights.read_tag
#endif

/* They change nothing that the program sees, and give the reason for a refusal. */
#define GRADUS_TEST GRADUS_HIDDEN GRADUS_ONLY_LOOKS __attribute__((__pure__, __preserve_most__))
GRADUS_TEST int gradus_may_read(gradus_address start, gradus_size size);
GRADUS_TEST int gradus_may_write(gradus_address start, gradus_size size);

/* Whether the bytes lie in one word that has a tag, or fill two. */
#define GRADUS_FITS(start, size)                                                                             \
    (__builtin_constant_p(size) && (size) <= 16 && ((size) & ((size) - 1)) == 0 &&                           \
     ((start) & (-GRADUS_ADDRESS_LIMIT | (((size) - 1) & 7))) == 0)
#define GRADUS_IS_EVIDENT(start, size)                                                                       \
    (GRADUS_FITS(start, size) && GRADUS_TAG(start)[0] >= GRADUS_READ_TAG &&                                  \
     ((size) <= 8 || GRADUS_TAG(start)[1] >= GRADUS_READ_TAG))
#define GRADUS_MAY_READ(start, size)                                                                         \
    (__builtin_expect(GRADUS_IS_EVIDENT(start, size), 1) || gradus_may_read(start, size))

/* The plug-in knows these four by name, and writes an inline test in front of each call. */

#define GRADUS_CHECKER GRADUS_HIDDEN __attribute__((__nothrow__, __preserve_most__))
GRADUS_CHECKER void gradus_check_read(const void* start, gradus_size size, const char* site, int alignment);
GRADUS_CHECKER void gradus_check_write(const void* start, gradus_size size, const char* site, int alignment);
/* Only the plug-in uses `alignment`: a power of two, plus what the start is likely to be modulo that. */
#define GRADUS_CHECK_READ(start, size, alignment, site)                                                      \
    gradus_check_read((const void*)(start), size, GRADUS_SITE(site), alignment)
#define GRADUS_CHECK_WRITE(start, size, alignment, site)                                                     \
    gradus_check_write((const void*)(start), size, GRADUS_SITE(site), alignment)

GRADUS_INLINE int gradus_test_read(const void* gradus_start, gradus_size gradus_bytes) {
    return gradus_may_read((gradus_address)gradus_start, gradus_bytes);
}

GRADUS_INLINE int gradus_test_write(const void* gradus_start, gradus_size gradus_bytes) {
    return gradus_may_write((gradus_address)gradus_start, gradus_bytes);
}

/* Of two ranges in memory, of which the first is not empty. */
GRADUS_INLINE int gradus_overlaps(const void* gradus_first, gradus_size gradus_first_size,
                                  const void* gradus_second, gradus_size gradus_second_size) {
    return gradus_second_size != 0 &&
           (gradus_address)gradus_first - (gradus_address)gradus_second + gradus_first_size - 1 <
               gradus_first_size + gradus_second_size - 1;
}

/* Gives the reason why a local that has no tags may not be used. */
void gradus_refuse_local(long offset, gradus_size size, int is_in_scope);

/* The heap. A null block passes the tests. */

/* A product too large for any block saturates. */
GRADUS_INLINE gradus_size gradus_total_size(gradus_size gradus_count, gradus_size gradus_each) {
    gradus_size gradus_total;
    return __builtin_mul_overflow(gradus_count, gradus_each, &gradus_total) ? -1UL : gradus_total;
}

void* gradus_allocate_for_good(gradus_size count, gradus_size size); /* Zeroed, with no right to free it. */
/* Tests the right to free the block, and then its bytes. The site of what needs no test is null. */
GRADUS_ONLY_LOOKS void gradus_check_free(const void* block, const char* right_site, const char* bytes_site);

/* Variables. A local starts on a word, with a word of gap on each side. */

void gradus_add_global(const volatile void* start, gradus_size size);

/* Clang pads each global behind. These stand first in their sections, so that no global lacks a gap in front.
 */
#define GRADUS_LEADING_GAPS                                                                                  \
    __attribute__((__used__, __nodebug__)) static char gradus_first_zero = 0, gradus_first_data = 1;         \
    __attribute__((__used__, __nodebug__)) static const char gradus_first_constant = 1;                      \
    __attribute__((__used__, __nodebug__)) static char* const gradus_first_relocated = &gradus_first_data;
void* gradus_push_local(gradus_size size, gradus_size alignment);
/* Ends every local above `top` on the side stack. */
void gradus_end_locals(gradus_address top);

/* The plug-in may move it elsewhere, and so must be told of each. */
GRADUS_INLINE void* gradus_local(char* gradus_frame, gradus_size gradus_offset, gradus_size gradus_bytes) {
    (void)gradus_bytes;
    return gradus_frame + gradus_offset;
}

/* The plug-in knows these two by name, and writes the tags inline. */
__attribute__((__nothrow__)) void gradus_begin_local(const volatile void* start, gradus_size size);
__attribute__((__nothrow__)) void gradus_end_local(const volatile void* start, gradus_size size);

/* Gives `pointer`. The first time in each thread, it marks the gap that follows the thread-local `object`. */
#define GRADUS_WITH_THREAD_GAP(pointer, object, gap)                                                         \
    (*(char*)(&(object) + 1) ? (void)0 : gradus_mark_thread_gap((void*)(&(object) + 1), gap), (pointer))
void gradus_mark_thread_gap(void* start, gradus_size size);

/* Transfers. What moves is what the walk of a clause has named, or with no walk what is marked. */

struct gradus_walk;

void gradus_enter_call(struct gradus_walk* requires_walk);
void gradus_enter_loop(struct gradus_walk* invariant_walk);
void gradus_repeat_loop(struct gradus_walk* invariant_walk);
/* Ends a call or a loop. All that it holds goes to the owner outside. */
void gradus_leave(void);
/* Ends a call. What `ensures` did not name is lost. */
void gradus_leave_with(struct gradus_walk* ensures_walk);

/* Where `setjmp` was called. Coming back to it ends the owners and the locals in between. */
struct gradus_landing {
    struct gradus_rights rights;
    gradus_size depth;
    struct gradus_stacks stacks;
};
struct gradus_landing gradus_mark_landing(void);
void gradus_land(struct gradus_landing landing);
