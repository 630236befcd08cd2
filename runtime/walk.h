#pragma once

#include "runtime/footprint.h"

#include <gradus/formula.h>

struct gradus_walk {
    struct footprint footprint;
    gradus_scope outer;
    enum gradus_demand demand;
    bool is_borrowing;
    size_t loan_start;         ///< The first claim of the `readable` at hand.
    struct gradus_past* past;  ///< Under `\old`, where its bytes come from.
    struct gradus_walk* inner; ///< Kept, with its tables, for the next walk that begins inside this one.
};

/// The live block that starts there and has that size; or null, with the reason.
const struct block* gradus_block_of_size(gradus_address start, gradus_size size);

/// Puts this thread's walks aside for a signal handler, and brings them back.
struct gradus_walk* gradus_suspend_walks(void);
void gradus_resume_walks(struct gradus_walk* suspended);
