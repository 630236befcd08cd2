// The trail lists what has been marked. Its steps from `gradus_kept_steps` on are those of the walk at hand;
// frames.c keeps the earlier ones as a list of what its frames took.
#pragma once

#include "runtime/footprint.h"
#include "runtime/shadow.h"

#include <gradus/marks.h>

#define START_OF_MARKS (GRADUS_MARKS & -0x1000UL)
#define FIRST_STEP ((gradus_step*)((GRADUS_MARKS + GRADUS_ADDRESS_LIMIT / 8 + 0x2000) & -0x1000UL))
#define END_OF_TRAIL ((gradus_address)FIRST_STEP + (1UL << 40))

extern gradus_step* gradus_kept_steps;
/// Whether the walk at hand has marked anything out of line. If not, all is whole words of the running
/// owner's, or parts of such words.
extern bool gradus_has_unusual_marks;

/// Whether the steps of the walk at hand have new tags, and no marks.
static inline bool moves_at_once(void) {
    return gradus_marking.new_tags != 0;
}

static inline gradus_address start_of_step(gradus_step step) {
    return step / GRADUS_STEP(1, 0);
}

static inline gradus_size size_of_step(gradus_step step) {
    return step % GRADUS_STEP_IS_LOAN;
}

static inline void add_claims_of_step(struct claims* claims, gradus_step step) {
    gradus_address start = start_of_step(step);
    const gradus_address end = start + size_of_step(step);
    const bool is_loan = step & GRADUS_STEP_IS_LOAN;
    if (step & GRADUS_STEP_HAS_RIGHT) {
        APPEND(*claims, start, start + 1, is_loan, true);
        start += GRADUS_HEADER_SIZE;
    }
    if (start < end)
        APPEND(*claims, start, end, is_loan, false);
}

/// These may erase the marks of other steps too. The first is for one that lies in at most 8 words.
static inline void erase_short_step(gradus_step step) {
    *(unsigned long*)GRADUS_MARK(start_of_step(step)) = 0;
}

static inline void erase_step(gradus_step step) {
    if (start_of_step(step) % 8 + size_of_step(step) <= 64)
        erase_short_step(step);
    else
        __builtin_memset(GRADUS_MARK(start_of_step(step)), 0, size_of_step(step) / 8 + 2);
}

/// Eight tags of the owner; or, if it is too deep to have one, eight that no word has.
static inline unsigned long pattern_of(gradus_owner owner) {
    return eight_of(owner < GRADUS_AMBIENT_TAG ? owner : GRADUS_PREFIX - 1);
}

/// Ends the trail at `end`, which is among the kept steps.
static inline void drop_steps(gradus_step* end) {
    // Otherwise marks were left behind, which the next walk must still be able to tell.
    gradus_marking.top = gradus_marking.top == gradus_kept_steps ? end : NULL;
    gradus_kept_steps = end;
}

/// Where the marked bytes from `start` come to an end, or `end`.
gradus_address gradus_marked_end(gradus_address start, gradus_address end);
