/* The layout of a profile, for the run time and for `gradus report`. docs/report.md describes it. */
#pragma once

#include <stdint.h>

#define GRADUS_DEFAULT_PROFILE "gradus.profile"
#define GRADUS_PROFILE_NAME "gradus profile "
#define GRADUS_PROFILE_SIGNATURE GRADUS_PROFILE_NAME "1\n"

struct gradus_profile_header {
    char signature[24];
    uint64_t
        size; /* Of the header and the records. Anything after them is the rest of an unfinished write. */
};

/* Its counts follow, then its description, and then zeros up to a multiple of 8 bytes. */
struct gradus_profile_record {
    uint64_t key;
    uint64_t lane; /* Processes that run at once take different ones, so that they do not slow each other. */
    uint64_t count;
    uint64_t description_size; /* 0 if an earlier record has the key. */
};

static inline uint64_t gradus_record_size(const struct gradus_profile_record* record) {
    return sizeof *record + record->count * sizeof(uint64_t) + (record->description_size + 7) / 8 * 8;
}

/* Whether all of it lies within `room` bytes. */
static inline int gradus_record_fits(const struct gradus_profile_record* record, uint64_t room) {
    return room >= sizeof *record && record->count <= room && record->description_size <= room &&
           gradus_record_size(record) <= room;
}
