// The allocator of a program that tracks ownership.
#pragma once

#include <gradus/ownership.h>

#include <stdbool.h>
#include <stddef.h>

/// Stands at the start of a slot, which holds one block and the gap after it.
struct block {
    gradus_size size;
    unsigned offset;    ///< From here to the first byte.
    gradus_owner right; ///< Who may free it. GRADUS_FREED once that is done.
};

static inline gradus_address first_byte(const struct block* block) {
    return (gradus_address)block + block->offset;
}

/// The block, live or freed, whose slot holds `address`; or null.
struct block* gradus_block_around(gradus_address address);
/// The live block that starts at `address`; or null, with the reason.
struct block* gradus_live_block(gradus_address address);

/// Null, with `errno` set, if there is no room. `alignment` is a power of two.
void* gradus_new_block(gradus_size size, gradus_size alignment, bool is_zeroed, gradus_owner owner);
/// As `realloc`, but it always moves the block.
void* gradus_move_block(void* old, gradus_size size, gradus_owner owner);
/// Gives the running owner an ambient block that the C library has handed over. Any other pointer is let be.
void gradus_adopt_block(const void* pointer);

void gradus_lock_heap(void);
void gradus_unlock_heap(void);
