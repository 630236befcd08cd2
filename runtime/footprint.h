// What one evaluation of a clause has named, in order.
#pragma once

#include "runtime/frames.h"
#include "runtime/vector.h"

/// The right to free a block is claimed as the first byte of its header, which nothing else can name.
struct claim {
    gradus_address start, end;
    bool is_loan, is_right;
};

struct claims {
    struct claim* items;
    size_t count, capacity;
};

static inline struct holding claimed(const struct claim* claim) {
    if (claim->is_right)
        return (struct holding){.block = (struct block*)claim->start};
    return (struct holding){claim->start, claim->end, NULL};
}

/// Says that a claim has bytes in a line of memory. `next` is 1 more than the index of the next in its
/// bucket.
struct line_entry {
    gradus_address line;
    unsigned claim, next;
};

struct footprint {
    struct claims claims;
    size_t sealed;          ///< The claims before this one do not grow to take in their neighbours.
    bool loans_overlap_all; ///< And not only other loans.
    /// A hash table over all claims but the first few.
    VECTOR(struct line_entry) entries;
    unsigned* buckets;
    unsigned bucket_bits;
};

void gradus_clear_footprint(struct footprint* footprint);
void gradus_free_footprint(struct footprint* footprint);

/// Adds the claim unless it overlaps another. A loan may overlap the loans before index `loan_start`.
bool gradus_add_claim(struct footprint* footprint, gradus_address start, gradus_address end, bool is_loan,
                      bool is_right, size_t loan_start);

/// Where the bytes from `start` that claims from index `since` on cover come to an end, or `end`.
gradus_address gradus_claimed_end(const struct footprint* footprint, size_t since, gradus_address start,
                                  gradus_address end);
