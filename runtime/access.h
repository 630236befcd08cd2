// What the running code may do, and why not.
#pragma once

#include "runtime/heap.h"
#include "runtime/shadow.h"

#include <emmintrin.h>

enum use { READING, WRITING };

static inline bool permits(gradus_owner owner, enum use use) {
    return use == READING ? owner >= gradus_rights.read_floor : (int)owner >= (int)gradus_rights.write_floor;
}

static inline bool tag_passes(unsigned char tag, enum use use) {
    return use == READING ? tag >= gradus_rights.read_tag : (signed char)tag >= gradus_rights.write_tag;
}

/// `gradus_may_read` or `gradus_may_write`.
__attribute__((always_inline)) static inline int passes_test(gradus_address start, gradus_size size,
                                                             enum use use) {
    return use == READING ? gradus_may_read(start, size) : gradus_may_write(start, size);
}

/// Settles up to 16 bytes with so few registers that a caller that must keep them all saves little.
__attribute__((always_inline)) static inline bool are_few_and_evident(gradus_address start, gradus_size size,
                                                                      enum use use) {
    if (start >= GRADUS_ADDRESS_LIMIT || size - 1 >= 16)
        return false;
    const gradus_address last = start + size - 1;
    for (gradus_address word = start | 7; word < last; word += 8)
        if (!tag_passes(*GRADUS_TAG(word), use))
            return false;
    const unsigned char tag = *GRADUS_TAG(last);
    return tag_passes(tag, use) ||
           (is_prefix(tag) && last % 8 < prefix_length(tag) && permits(prefix_owner(tag), use));
}

/// A bit for each of the 16 words from `start` on whose tag does not pass, and a 17th.
static inline unsigned doubtful_words(gradus_address start, enum use use) {
    const __m128i tags = _mm_loadu_si128((const __m128i*)GRADUS_TAG(start));
    if (use == WRITING)
        return _mm_movemask_epi8(_mm_cmpgt_epi8(_mm_set1_epi8(gradus_rights.write_tag), tags)) | 1U << 16;
    const __m128i raised = _mm_max_epu8(tags, _mm_set1_epi8((char)gradus_rights.read_tag));
    return _mm_movemask_epi8(_mm_cmpeq_epi8(raised, tags)) ^ 0x1ffff;
}

/// How many bytes from `start` the tags alone show to be usable. It may look a little further than `enough`.
__attribute__((always_inline)) static inline gradus_size evident_room(gradus_address start,
                                                                      gradus_size enough, enum use use) {
    if (start >= GRADUS_ADDRESS_LIMIT)
        return 0;
    gradus_address end = start & -8;
    unsigned doubtful = doubtful_words(end, use);
    for (; doubtful == 1U << 16 && end + 128 - start < enough; doubtful = doubtful_words(end, use))
        end += 128;
    end += 8UL * __builtin_ctz(doubtful);
    if (end > start && end - start >= enough)
        return end - start;
    const unsigned char tag = *GRADUS_TAG(end);
    if (is_prefix(tag) && permits(prefix_owner(tag), use))
        end += prefix_length(tag);
    return end > start ? end - start : 0;
}

/// Where the bytes from `start` that may be used come to an end, or `end` if all may.
gradus_address gradus_usable_end(gradus_address start, gradus_address end, enum use use);

struct scan {
    gradus_size length; ///< How many bytes were passed.
    bool is_blocked;    ///< The next one may not be read.
};

/// Reads until it comes to `byte`, or has passed `limit` others.
struct scan gradus_scan(gradus_address start, int byte, gradus_size limit);

// These give the reason for a refusal.
bool gradus_may_use(gradus_address start, gradus_size size, enum use use);
bool gradus_may_use_right(const struct block* block, enum use use);
