// The running owners: calls with a precise `requires`, and loops with a precise invariant.
#pragma once

#include "runtime/heap.h"

/// Bytes, or with `block` the right to free it.
struct holding {
    gradus_address start, end;
    struct block* block;
};

static inline bool is_inner_owner(gradus_owner owner) {
    return owner > GRADUS_OUTERMOST && owner < GRADUS_AMBIENT;
}

/// Records that the running inner owner has gained something, so that it can be found when the owner ends.
void gradus_note_held(struct holding holding);

/// Makes this thread the one whose ownership moves.
void gradus_become_outermost(void);
/// Lets this thread use all live memory. Every thread starts so.
void gradus_use_all_memory(void);
