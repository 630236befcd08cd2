#include "runtime/footprint.h"

#include "runtime/regions.h"

#include <string.h>

/// Most clauses name a few ranges, which may be long. Those are searched one by one.
enum { UNHASHED = 4, LINE_BITS = 6, FIRST_BUCKET_BITS = 6 };

static unsigned* bucket(const struct footprint* footprint, gradus_address line) {
    return &footprint->buckets[line * 0x9e3779b97f4a7c15UL >> (64 - footprint->bucket_bits)];
}

void gradus_clear_footprint(struct footprint* footprint) {
    for (size_t i = 0; i < footprint->entries.count; ++i)
        *bucket(footprint, footprint->entries.items[i].line) = 0;
    footprint->claims.count = footprint->entries.count = footprint->sealed = 0;
}

void gradus_free_footprint(struct footprint* footprint) {
    __libc_free(footprint->claims.items);
    __libc_free(footprint->entries.items);
    __libc_free(footprint->buckets);
}

static void link_entry(struct footprint* footprint, size_t index) {
    struct line_entry* entry = &footprint->entries.items[index];
    unsigned* head = bucket(footprint, entry->line);
    entry->next = *head;
    *head = (unsigned)index + 1;
}

static void grow_buckets(struct footprint* footprint) {
    footprint->bucket_bits = footprint->buckets == NULL ? FIRST_BUCKET_BITS : footprint->bucket_bits + 2;
    const size_t size = sizeof *footprint->buckets << footprint->bucket_bits;
    footprint->buckets = memset(resize_private(footprint->buckets, size), 0, size);
    for (size_t i = 0; i < footprint->entries.count; ++i)
        link_entry(footprint, i);
}

static void add_entry(struct footprint* footprint, gradus_address line, size_t claim) {
    if (2 * footprint->entries.count + 1 >= 1UL << footprint->bucket_bits)
        grow_buckets(footprint);
    APPEND(footprint->entries, line, (unsigned)claim, 0);
    link_entry(footprint, footprint->entries.count - 1);
}

/// Which claims a search looks for: those from `loans_since` on if they are loans, and `others_since` if not.
struct search {
    gradus_address start, end;
    size_t loans_since, others_since;
};

static bool matches(const struct footprint* footprint, size_t index, struct search search) {
    const struct claim* claim = &footprint->claims.items[index];
    return claim->start < search.end && search.start < claim->end &&
           index >= (claim->is_loan ? search.loans_since : search.others_since);
}

__attribute__((always_inline)) static inline const struct claim* find(const struct footprint* footprint,
                                                                      struct search search) {
    for (size_t i = 0; i < lesser(footprint->claims.count, UNHASHED); ++i)
        if (matches(footprint, i, search))
            return &footprint->claims.items[i];
    if (footprint->entries.count == 0)
        return NULL;
    for (gradus_address line = search.start >> LINE_BITS; line <= (search.end - 1) >> LINE_BITS; ++line) {
        for (unsigned next = *bucket(footprint, line); next != 0;) {
            const struct line_entry* entry = &footprint->entries.items[next - 1];
            if (matches(footprint, entry->claim, search))
                return &footprint->claims.items[entry->claim];
            next = entry->next;
        }
    }
    return NULL;
}

bool gradus_add_claim(struct footprint* footprint, gradus_address start, gradus_address end, bool is_loan,
                      bool is_right, size_t loan_start) {
    struct search rivals = {start, end, is_loan ? loan_start : 0, 0};
    // Borrowing the right to free moves nothing, so it goes along with giving that right.
    if (is_right || footprint->loans_overlap_all)
        *(is_loan ? &rivals.others_since : &rivals.loans_since) = -1UL;
    if (find(footprint, rivals) != NULL)
        return false;

    gradus_address line = start >> LINE_BITS;
    struct claim* last = footprint->claims.count > footprint->sealed
                             ? &footprint->claims.items[footprint->claims.count - 1]
                             : NULL;
    if (last != NULL && last->end == start && !is_right) {
        last->end = end;
        line = ((start - 1) >> LINE_BITS) + 1;
    } else {
        APPEND(footprint->claims, start, end, is_loan, is_right);
    }
    for (; footprint->claims.count > UNHASHED && line <= (end - 1) >> LINE_BITS; ++line)
        add_entry(footprint, line, footprint->claims.count - 1);
    return true;
}

gradus_address gradus_claimed_end(const struct footprint* footprint, size_t since, gradus_address start,
                                  gradus_address end) {
    while (start < end) {
        const struct claim* claim = find(footprint, (struct search){start, start + 1, since, since});
        if (claim == NULL)
            return start;
        start = claim->end;
    }
    return end;
}
