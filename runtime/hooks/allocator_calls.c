// Checked code's calls of the allocator. If that is not the run time's, it may use all live memory, as the C
// library's may, and its blocks are ambient: nothing tells when unchecked code frees one.
#include "runtime/frames.h"
#include "runtime/hooks/hooks.h"
#include "runtime/shadow.h"

#define IS_OURS(function, name) ((function) == gradus_hook_##name && gradus_heap_clients != NOBODY)

struct gradus_rights gradus_enter_allocator(void) {
    const struct gradus_rights rights = gradus_rights;
    gradus_use_all_memory();
    return rights;
}

void gradus_leave_allocator(const struct gradus_rights* saved) {
    gradus_rights = *saved;
}

static void* take_block(struct gradus_rights rights, void* pointer, gradus_size size) {
    gradus_rights = rights;
    const gradus_address start = (gradus_address)pointer;
    const struct block* block = gradus_block_around(start);
    if (block != NULL && first_byte(block) == start) {
        gradus_adopt_block(pointer);
    } else if (block != NULL) {
        gradus_other_blocks = BLOCKS_INSIDE_BLOCKS;
    } else if (pointer != NULL) {
        if (gradus_other_blocks == NO_OTHER_BLOCKS)
            gradus_other_blocks = BLOCKS_OUTSIDE_HEAP;
        gradus_set_owner(start, start + size, GRADUS_AMBIENT);
    }
    return pointer;
}

void* gradus_call_malloc(gradus_size size, __typeof__(gradus_malloc)* function) {
    if (IS_OURS(function, malloc))
        return gradus_allocate(1, size, false);
    const struct gradus_rights rights = gradus_enter_allocator();
    return take_block(rights, function(size), size);
}

void* gradus_call_calloc(gradus_size count, gradus_size size, __typeof__(gradus_calloc)* function) {
    if (IS_OURS(function, calloc))
        return gradus_allocate(count, size, true);
    const struct gradus_rights rights = gradus_enter_allocator();
    return take_block(rights, function(count, size), count * size);
}

void* gradus_call_realloc(void* block, gradus_size size, __typeof__(gradus_realloc)* function) {
    if (IS_OURS(function, realloc) && !gradus_is_unknown_block((gradus_address)block))
        return gradus_move_block(block, size, gradus_rights.owner);
    const struct gradus_rights rights = gradus_enter_allocator();
    return take_block(rights, function(block, size), size);
}

void gradus_call_free(void* block, __typeof__(gradus_free)* function) {
    if (function == gradus_hook_free) {
        gradus_hook_free(block);
        return;
    }
    const struct gradus_rights rights = gradus_enter_allocator();
    function(block);
    gradus_rights = rights;
}
