#include "runtime/access.h"

#include "runtime/explain.h"
#include "runtime/regions.h"
#include "runtime/shadow.h"

#include <string.h>

/// The most that is looked at in one step.
#define LONGEST_PIECE (1UL << 20)

gradus_address gradus_usable_end(gradus_address start, gradus_address end, enum use use) {
    end = lesser(end, GRADUS_ADDRESS_LIMIT);
    while (start < end) {
        // A wild range may be vast, so it is looked at a piece at a time.
        const struct run run = gradus_run_at(start, lesser(end, start + LONGEST_PIECE));
        if (permits(run.owner, use))
            start = run.end;
        else if (!gradus_meet_foreign(start, run.owner))
            break;
    }
    return start;
}

struct scan gradus_scan(gradus_address start, int byte, gradus_size limit) {
    gradus_size passed = lesser(evident_room(start, lesser(limit, 32), READING), limit);
    const void* found = passed != 0 ? memchr((const void*)start, byte, passed) : NULL;
    // The steps grow, so that the work is in proportion to the answer.
    for (gradus_size step = 64; found == NULL && passed < limit; step = lesser(2 * step, LONGEST_PIECE)) {
        const gradus_address at = start + passed;
        const gradus_size room = gradus_usable_end(at, at + lesser(step, limit - passed), READING) - at;
        if (room == 0)
            return (struct scan){passed, true};
        found = memchr((const void*)at, byte, room);
        passed += room;
    }
    return (struct scan){found != NULL ? (gradus_address)found - start : limit, false};
}

bool gradus_may_use(gradus_address start, gradus_size size, enum use use) {
    const gradus_address end = gradus_usable_end(start, start + lesser(size, GRADUS_ADDRESS_LIMIT), use);
    if (end - start == size)
        return true;
    gradus_explain_refusal(end);
    return false;
}

bool gradus_may_use_right(const struct block* block, enum use use) {
    return permits(block->right, use) || gradus_explain_refused_right(block);
}

void gradus_check_free(const void* block, const char* right_site, const char* bytes_site) {
    const gradus_address start = (gradus_address)block;
    if (block == NULL || gradus_is_unknown_block(start))
        return;
    const struct block* header = gradus_live_block(start);
    if (right_site != NULL && (header == NULL || !gradus_may_use_right(header, WRITING)))
        gradus_fail(right_site);
    if (bytes_site != NULL && (header == NULL || (evident_room(start, header->size, WRITING) < header->size &&
                                                  !gradus_may_use(start, header->size, WRITING))))
        gradus_fail(bytes_site);
}
